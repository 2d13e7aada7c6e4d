import { markdownOf, type Document } from '../catalog/documents.ts';
import type { Heading, Markdown } from '../syntax/markdown.ts';
import type { Skill } from '../syntax/skill.ts';
import { lineAround, spanAt, textOf, type Span } from '../syntax/span.ts';
import { nameSpanOf } from './place.ts';
import { argumentUsesOf } from './references/arguments.ts';

export interface OutlineNode {
  readonly kind: 'skill' | 'field' | 'argument' | 'section' | 'attachment' | 'injection';
  /** Never blank. */
  readonly name: string;
  readonly span: Span;
  readonly nameSpan: Span;
  readonly children: OutlineNode[];
}

export interface Fold {
  readonly kind: 'region' | 'comment';
  readonly span: Span;
}

export function outlineOf(document: Document): OutlineNode[] {
  const markdown = ownMarkdownOf(document);
  if (!markdown) return [];
  const { text } = document.file;
  const sections = sectionsOf(text, markdown).map(({ heading, span }) =>
    node('section', heading.title, span, heading),
  );
  if (document.kind !== 'skill') return nest(sections);
  const { skill } = document;
  return nest([
    node('skill', skill.rawName, spanAt(0, text.length), nameSpanOf(skill) ?? spanAt(0, 0)),
    ...fieldsOf(skill),
    ...sections,
    ...skill.declarations.map(({ name, span, nameSpan }) => node('attachment', `!$${name}`, span, nameSpan)),
    ...skill.injections.map(({ span, commandSpan }) =>
      node('injection', `!${textOf(text, commandSpan).trim().split(/\r?\n/, 1)[0]}`, span, span),
    ),
  ]);
}

export function foldsOf(document: Document): Fold[] {
  const markdown = ownMarkdownOf(document);
  if (!markdown) return [];
  const { text } = document.file;
  const header = document.kind === 'skill' ? document.skill.header : undefined;
  const regions = [
    ...(header?.state === 'closed'
      ? [{ start: header.opener.start, end: lineAround(text, header.span.end).end }]
      : []),
    ...sectionsOf(text, markdown).map(({ span }) => span),
    ...markdown.code.filter(({ kind }) => kind === 'fence'),
  ];
  return [
    ...regions.map((span): Fold => ({ kind: 'region', span })),
    ...markdown.comments.map((span): Fold => ({ kind: 'comment', span })),
  ].sort((a, b) => a.span.start - b.span.start);
}

/** The structure of any other Markdown file is the business of a Markdown server. */
function ownMarkdownOf(document: Document): Markdown | undefined {
  if (document.kind === 'skill') return document.skill.markdown;
  return document.kind === 'bundled' ? markdownOf(document.file) : undefined;
}

/** Each heading, with all that follows it up to the next of its rank or a higher one. */
function sectionsOf(text: string, { headings }: Markdown): { heading: Heading; span: Span }[] {
  const sections = headings.map((heading) => ({ heading, span: { start: heading.start, end: heading.end } }));
  const open: typeof sections = [];
  const closeFrom = (depth: number, offset: number): void => {
    let end = offset;
    while (/\s/.test(text[end - 1] ?? '')) end--;
    for (let last = open.at(-1); last && last.heading.depth >= depth; last = open.at(-1)) {
      last.span.end = Math.max(end, last.heading.end);
      open.pop();
    }
  };
  for (const section of sections) {
    closeFrom(section.heading.depth, lineAround(text, section.heading.start).start);
    open.push(section);
  }
  closeFrom(1, text.length);
  return sections;
}

function fieldsOf(skill: Skill): OutlineNode[] {
  const declared = argumentUsesOf(skill).filter(({ kind }) => kind === 'declaration');
  return [
    // The value of an alias stands where its anchor does.
    ...skill.header.entries.map(({ key, keySpan, value }) =>
      node('field', key, { start: keySpan.start, end: Math.max(value.span.end, keySpan.end) }, keySpan),
    ),
    ...declared.map(({ name, span }) => node('argument', name, span, span)),
  ];
}

function node(kind: OutlineNode['kind'], name: string, span: Span, nameSpan: Span): OutlineNode {
  return { kind, name: name.trim() || '(untitled)', span, nameSpan, children: [] };
}

/** Puts each node inside the innermost one that holds it. */
function nest(nodes: readonly OutlineNode[]): OutlineNode[] {
  const top: OutlineNode[] = [];
  const open: OutlineNode[] = [];
  for (const each of nodes.toSorted((a, b) => a.span.start - b.span.start || b.span.end - a.span.end)) {
    while ((open.at(-1)?.span.end ?? Infinity) < each.span.end) open.pop();
    (open.at(-1)?.children ?? top).push(each);
    open.push(each);
  }
  return top;
}
