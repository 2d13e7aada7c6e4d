import { markdownOf, type Document } from '../../catalog/documents.ts';
import type { Markdown } from '../../syntax/markdown.ts';
import { holdsRareWord } from '../../syntax/search.ts';
import { lineAround, spanAt, spanHolding, type Span } from '../../syntax/span.ts';
import { parseYaml, type YamlNode } from '../../syntax/yaml.ts';

export const DIRECTIVE_PREFIX = 'skillwright-';
export const DIRECTIVES = ['disable-next-line', 'disable-line', 'disable-file'] as const;

/** Of a file, and of the rules in one comment. Each finding is tried against each. */
export const MOST_SUPPRESSIONS = 500;

export type Directive = (typeof DIRECTIVES)[number];

/** A comment that asks for silence. Its span is the whole comment. */
export interface Suppression {
  readonly span: Span;
  readonly syntax: 'yaml' | 'markdown';
  /** None means every rule. */
  readonly rules: readonly { readonly id: string; readonly span: Span }[];
  /** Where the findings that it silences start, the end included. Absent where the directive is unknown. */
  readonly reach?: Span;
}

/** The parts of a document that can hold comments. */
export interface CommentRegions {
  readonly yaml?: { readonly span: Span; readonly root: YamlNode };
  readonly markdown?: Markdown;
}

const YAML_COMMENT = /(?<=^|[ \t])#[ \t]*(skillwright-(?:disable|ignore)[\w-]*)([^\r\n]*)/dgm;
const MARKDOWN_COMMENT = /<!--\s*(skillwright-(?:disable|ignore)[\w-]*)((?:(?!<!--|-->)[^])*)-->/dg;
const REASON = /\s--(?:\s|$)/;
/** Blank lines and other comments may stand between a directive and its line. */
const FILLER = {
  yaml: /(?:[ \t]*(?:#.*)?\r?\n){0,100}/y,
  markdown: /(?:[ \t>]*(?:<!--.*-->[ \t]*)?\r?\n){0,100}/y,
};

/** A composer has none: its text is a prompt, and its errors are the reasons that Send refuses. */
export function commentRegions(document: Document): CommentRegions {
  if (document.kind === 'bundled') return { markdown: markdownOf(document.file) };
  if (document.kind === 'skill') {
    const { header, markdown } = document.skill;
    return { yaml: { span: header.span, root: header.loaded.root }, markdown };
  }
  if (document.kind !== 'sidecar') return {};
  const span = spanAt(0, document.file.text.length);
  return { yaml: { span, root: parseYaml(document.file.text, span).root } };
}

/** The comments in force, and the first that is past the limit. */
export function suppressionsOf(document: Document): { inForce: Suppression[]; excess?: Suppression } {
  const inForce: Suppression[] = [];
  if (!holdsRareWord(document.file.text, DIRECTIVE_PREFIX, 1)) return { inForce };
  for (const comment of readComments(document)) {
    if (inForce.length === MOST_SUPPRESSIONS || comment.rules.length > MOST_SUPPRESSIONS)
      return { inForce, excess: comment };
    inForce.push(comment);
  }
  return { inForce };
}

/** What looks like a directive inside code or inside a YAML value is text. */
function* readComments(document: Document): Generator<Suppression> {
  const { text } = document.file;
  const { yaml, markdown } = commentRegions(document);
  if (yaml) {
    const { scalars, entries } = yamlSpans(yaml.root);
    const entryEnd = (line: Span): number | undefined =>
      entries.find(({ start }) => line.start <= start && start <= line.end)?.end;
    for (const match of text.slice(0, yaml.span.end).matchAll(YAML_COMMENT)) {
      if (match.index >= yaml.span.start && !spanHolding(scalars, match.index))
        yield read(text, match, 'yaml', entryEnd);
    }
  }
  if (markdown) {
    const fenceEnd = (line: Span): number | undefined => spanHolding(markdown.code, line.end - 1)?.end;
    for (const match of text.matchAll(MARKDOWN_COMMENT)) {
      if (spanHolding(markdown.comments, match.index)) yield read(text, match, 'markdown', fenceEnd);
    }
  }
}

export function silences({ reach, rules }: Suppression, rule: string, offset: number): boolean {
  if (!reach || offset < reach.start || offset > reach.end) return false;
  return rules.length === 0 || rules.some(({ id }) => id === rule);
}

/** `blockEnd` extends a line to the entry or fence that it opens, as no comment can stand inside those. */
function read(
  text: string,
  match: RegExpExecArray,
  syntax: Suppression['syntax'],
  blockEnd: (line: Span) => number | undefined,
): Suppression {
  const [whole, name = '', rest = ''] = match;
  const span = spanAt(match.index, whole.length);
  const restStart = match.indices?.[2]?.[0] ?? 0;
  const rules = [...(rest.split(REASON)[0] ?? '').matchAll(/[^\s,]+/g)].map(({ 0: id, index }) => ({
    id,
    span: spanAt(restStart + index, id.length),
  }));
  const directive = DIRECTIVES.find((each) => name === DIRECTIVE_PREFIX + each);
  if (!directive) return { span, syntax, rules };
  if (directive === 'disable-file') return { span, syntax, rules, reach: spanAt(0, text.length) };
  const line =
    directive === 'disable-line' ? lineAround(text, span.start) : lineAfter(text, span.end, FILLER[syntax]);
  // A block scalar ends past its last line end, where the next entry starts.
  const end = Math.max(line.end, (blockEnd(line) ?? 0) - 1);
  return { span, syntax, rules, reach: { start: line.start, end } };
}

function lineAfter(text: string, offset: number, filler: RegExp): Span {
  filler.lastIndex = text.indexOf('\n', offset) + 1 || text.length;
  filler.test(text);
  return lineAround(text, filler.lastIndex);
}

/** The scalars in order, and each entry from its key to the end of its value, outer ones first. */
function yamlSpans(root: YamlNode): { scalars: Span[]; entries: Span[] } {
  const scalars: Span[] = [];
  const entries: Span[] = [];
  // A set, as aliases reach one node many times. What is added while iterating is visited too.
  const nodes = new Set([root]);
  for (const node of nodes) {
    if (node.kind === 'scalar') scalars.push(node.span);
    else if (node.kind === 'list') for (const item of node.items) nodes.add(item);
    else {
      for (const { keySpan, value } of node.entries) {
        entries.push({ start: keySpan.start, end: value.span.end });
        nodes.add(value);
      }
    }
  }
  return { scalars: scalars.sort((a, b) => a.start - b.start), entries };
}
