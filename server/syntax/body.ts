import type { Fence, Markdown } from './markdown.ts';
import { lazy } from './memo.ts';
import {
  templateReader,
  type Placeholder,
  type Template,
  type TemplateReader,
  type TextNode,
} from './placeholders.ts';
import { isEscaped, lineAround, spanAt, spanHolding, textOf, type Span } from './span.ts';

/** `!$name`, or the full-line `!$name -- template`. */
export interface Declaration {
  readonly kind: 'declaration';
  readonly span: Span;
  readonly name: string;
  readonly nameSpan: Span;
  readonly template: Template;
}

export interface Injection {
  readonly kind: 'injection';
  readonly span: Span;
  readonly language: 'shell' | 'elisp';
  readonly isFenced: boolean;
  readonly commandSpan: Span;
  readonly command: Template;
}

export type BodyNode = TextNode | Placeholder | Declaration | Injection;

/** Something that is written like a marker and is read as text. */
export interface InertMarker {
  readonly marker: 'declaration' | 'injection';
  readonly span: Span;
  readonly reason:
    | 'escaped'
    | 'in-code'
    | 'in-template'
    | 'bad-name'
    | 'runs-on'
    | 'placeholder'
    | 'bad-fence';
}

export interface Body {
  readonly nodes: readonly BodyNode[];
  readonly inertMarkers: readonly InertMarker[];
}

const MARKER = /!\$(?=[\w-])|!(?:el)?`|(?<=```)!/g;
const NAME = /(?:[A-Za-z0-9_.-]+:)?[a-z0-9-]+/y;
const nameLike = lazy(() => /[\p{L}\d_:-]*/uy);
const INLINE_INJECTION = /!(el)?`([^`\r\n]+)`/y;
const TEMPLATE_LEAD = /[ \t]+--[ \t]*/y;

/** Splits the authored body into nodes, once. `markdown` is called only where a marker needs it. */
export function parseBody(
  text: string,
  start: number,
  argumentNames: readonly string[],
  markdown: () => Markdown,
): Body {
  const readTemplate = templateReader(text, argumentNames);
  const codeAt = (offset: number): Markdown['code'][number] | undefined =>
    spanHolding(markdown().code, offset);
  const nodes: BodyNode[] = [];
  const inertMarkers: InertMarker[] = [];
  let position = start;
  const addTextUpTo = (end: number): void => {
    for (const node of readTemplate({ start: position, end }, (offset) => !!codeAt(offset))) nodes.push(node);
  };

  for (const match of text.slice(start).matchAll(MARKER)) {
    const offset = start + match.index;
    const isDeclaration = match[0] === '!$';
    if (offset < position) {
      if (isDeclaration && nodes.at(-1)?.kind === 'declaration') {
        inertMarkers.push(inertDeclaration(text, offset, 'in-template'));
      }
      continue;
    }
    const code = codeAt(offset);
    const found = isDeclaration
      ? readDeclaration(text, offset, code !== undefined, argumentNames, readTemplate)
      : readInjection(text, offset, code, readTemplate);
    if (found === undefined) continue;
    if ('reason' in found) {
      inertMarkers.push(found);
      continue;
    }
    addTextUpTo(found.span.start);
    nodes.push(found);
    position = found.span.end;
  }
  addTextUpTo(text.length);
  return { nodes, inertMarkers };
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function inertDeclaration(text: string, offset: number, reason: InertMarker['reason']): InertMarker {
  const length = matchAt(nameLike(), text, offset + 2)?.[0].length ?? 0;
  return { marker: 'declaration', span: spanAt(offset, 2 + length), reason };
}

function readDeclaration(
  text: string,
  offset: number,
  isInCode: boolean,
  argumentNames: readonly string[],
  readTemplate: TemplateReader,
): Declaration | InertMarker {
  const name = matchAt(NAME, text, offset + 2)?.[0];
  if (isInCode) return inertDeclaration(text, offset, 'in-code');
  if (isEscaped(text, offset)) return inertDeclaration(text, offset, 'escaped');
  if (name === undefined) return inertDeclaration(text, offset, 'bad-name');
  const nameSpan = spanAt(offset + 2, name.length);
  if (matchAt(nameLike(), text, nameSpan.end)?.[0]) return inertDeclaration(text, offset, 'runs-on');
  if (/^\d+$/.test(name) || argumentNames.includes(name))
    return inertDeclaration(text, offset, 'placeholder');

  const declaration = { kind: 'declaration', name, nameSpan } as const;
  const lead = matchAt(TEMPLATE_LEAD, text, nameSpan.end)?.[0];
  if (lead === undefined || !startsLine(text, offset)) {
    return { ...declaration, span: { start: offset, end: nameSpan.end }, template: [] };
  }
  const { end } = lineAround(text, offset);
  const templateStart = nameSpan.end + lead.length;
  const templateSpan = spanAt(templateStart, text.slice(templateStart, end).trimEnd().length);
  return { ...declaration, span: { start: offset, end }, template: readTemplate(templateSpan, () => false) };
}

function startsLine(text: string, offset: number): boolean {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return start === 0 || text[start - 1] === '\n';
}

function readInjection(
  text: string,
  offset: number,
  code: Markdown['code'][number] | undefined,
  readTemplate: TemplateReader,
): Injection | InertMarker | undefined {
  if (code?.kind === 'fence' && offset === code.start + code.marker.length) {
    return readFencedInjection(text, code, readTemplate);
  }
  const match = matchAt(INLINE_INJECTION, text, offset);
  if (!match) return undefined;
  const [marker, elisp, command = ''] = match;
  const span = spanAt(offset, marker.length);
  // The backtick that ends `println!` opens no command.
  if (code) return span.end < code.end ? { marker: 'injection', span, reason: 'in-code' } : undefined;
  if (text[offset - 1] === '\\') return { marker: 'injection', span, reason: 'escaped' };
  const commandSpan = spanAt(span.end - 1 - command.length, command.length);
  return injection(span, elisp ? 'elisp' : 'shell', false, commandSpan, readTemplate);
}

function readFencedInjection(
  text: string,
  fence: Fence,
  readTemplate: TemplateReader,
): Injection | InertMarker | undefined {
  if (fence.info !== '!' && fence.info !== '!el') return undefined;
  const opener = lineAround(text, fence.start);
  const closer = lineAround(text, fence.end);
  const isExact =
    fence.isClosed &&
    opener.start === fence.start &&
    fence.marker === '```' &&
    textOf(text, closer).trimEnd() === '```';
  if (!isExact)
    return { marker: 'injection', span: { start: fence.start, end: opener.end }, reason: 'bad-fence' };
  const commandSpan = spanAt(fence.content.start, textOf(text, fence.content).replace(/\r?\n$/, '').length);
  const language = fence.info === '!' ? 'shell' : 'elisp';
  return injection({ start: fence.start, end: closer.end }, language, true, commandSpan, readTemplate);
}

function injection(
  span: Span,
  language: Injection['language'],
  isFenced: boolean,
  commandSpan: Span,
  readTemplate: TemplateReader,
): Injection {
  const command = readTemplate(commandSpan, () => false);
  return { kind: 'injection', span, language, isFenced, commandSpan, command };
}
