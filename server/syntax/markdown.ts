import type { Nodes } from 'mdast';
import { LIMITS } from '../../shared/limits.ts';
import { withinCpuTime } from './deadline.ts';
import { markdownParser, type MarkdownParser } from './markdown-parser.ts';
import { lineAround, spanAt, textOf, type Span } from './span.ts';

export interface CodeSpan extends Span {
  readonly kind: 'span';
  readonly value: string;
}

export interface Fence extends Span {
  readonly kind: 'fence';
  /** The opening run of backticks or tildes. */
  readonly marker: string;
  readonly info: string;
  /** The lines between the fences. */
  readonly content: Span;
  readonly isClosed: boolean;
}

export interface Link extends Span {
  readonly kind: 'link' | 'image' | 'definition';
  readonly url: string;
}

export interface Heading extends Span {
  readonly depth: number;
  readonly title: string;
}

/** What we need of a Markdown tree. Every list is in document order, with the offsets of the whole file. */
export interface Markdown {
  /** Where skill syntax does not count. */
  readonly code: readonly (CodeSpan | Fence)[];
  /** Four-space blocks. Skill syntax counts in them. */
  readonly indentedBlocks: readonly Span[];
  readonly comments: readonly Span[];
  readonly links: readonly Link[];
  readonly headings: readonly Heading[];
  /** Where quotes and lists nest past the limit. The rest is then not to be relied on. */
  readonly tooDeep?: Span;
  /** The portable parser ran out of time or stack, and the lists are empty. */
  readonly isTooSlow?: boolean;
}

type Collected = {
  -readonly [Key in keyof Markdown]: Markdown[Key] extends readonly (infer Item)[] ? Item[] : Markdown[Key];
};

const TOO_MANY_CONTAINERS = new RegExp(
  String.raw`^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){${LIMITS.nestingDepth + 1}}`,
  'm',
);
const LINE_LEADING_TAG = /^([-+*>\d.) \t]*)<(?=\/?[A-Za-z])/gm;
const FENCE_OPENER = /^(`{3,}|~{3,})(.*)/;

/** remark is done with this much text in good time, unless one paragraph has a great many marks. */
export const QUICK_LENGTH = 32_768;
const MANY_MARKS = 1000;
const MARK = /[*_[\]<]/g;

/** Whether remark could need seconds for the text from `start` on. Its time is quadratic in a paragraph's marks. */
export function mayParseSlowly(text: string, start: number): boolean {
  if (text.length - start > QUICK_LENGTH) return true;
  for (let from = start; from < text.length - MANY_MARKS;) {
    const end = text.indexOf('\n\n', from) + 1 || text.length;
    if (end - from > MANY_MARKS && (text.slice(from, end).match(MARK)?.length ?? 0) > MANY_MARKS) return true;
    from = end;
  }
  return false;
}

/** Reads the Markdown that runs from `start` to the end of the text. */
export function readMarkdown(text: string, start = 0, parser: MarkdownParser = markdownParser()): Markdown {
  const read = (): Markdown => parseMarkdown(text, start, parser);
  if (parser.name === 'satteri' || !mayParseSlowly(text, start)) return read();
  try {
    const markdown = withinCpuTime(LIMITS.portableParseMilliseconds, read);
    if (markdown) return markdown;
  } catch (error) {
    // remark walks nested emphasis and images by recursion.
    if (!(error instanceof RangeError)) throw error;
  }
  return { ...emptyMarkdown(), isTooSlow: true };
}

function parseMarkdown(text: string, start: number, parser: MarkdownParser): Markdown {
  const markdown = emptyMarkdown();
  const source = text.slice(start);
  // Parsing time is quadratic in the containers that one line opens.
  const overflow = TOO_MANY_CONTAINERS.exec(source);
  if (overflow) return { ...markdown, tooDeep: spanAt(start + overflow.index, overflow[0].length) };

  const tree = parser.parse(forParser(source));
  collect(tree, text, (offset) => start + offset, markdown);
  for (const block of markdown.indentedBlocks)
    for (const code of codeInIndentedBlock(text, block, parser)) markdown.code.push(code);
  if (markdown.indentedBlocks.length > 0) markdown.code.sort((a, b) => a.start - b.start);
  return markdown;
}

function forParser(source: string): string {
  // Parsers drop a leading byte order mark, which would shift every offset.
  const kept = source.startsWith('\uFEFF') ? `\u2060${source.slice(1)}` : source;
  // CommonMark sees no code between `<example>` tags, but authors and models do. So no tag starts an HTML block.
  return kept.replace(LINE_LEADING_TAG, '$1x');
}

/** After a list or quote, the parsers may cut one block in two, and not in the same place. */
function addIndentedBlock(text: string, blocks: Span[], block: Span): void {
  const last = blocks.at(-1);
  if (last && text.slice(last.end, block.start).trim() === '')
    blocks[blocks.length - 1] = { ...last, end: block.end };
  else blocks.push(block);
}

function emptyMarkdown(): Collected {
  return { code: [], indentedBlocks: [], comments: [], links: [], headings: [] };
}

function collect(tree: Nodes, text: string, locate: (offset: number) => number, markdown: Collected): void {
  const spanOf = (node: Nodes): Span => ({
    start: locate(node.position?.start.offset ?? 0),
    end: locate(node.position?.end.offset ?? 0),
  });
  const containerEnds: number[] = [];
  for (const node of descendants(tree)) {
    switch (node.type) {
      case 'inlineCode':
        markdown.code.push({ kind: 'span', ...spanOf(node), value: node.value });
        break;
      case 'code': {
        const fence = readFence(text, spanOf(node), node.value);
        if (fence) markdown.code.push(fence);
        else addIndentedBlock(text, markdown.indentedBlocks, spanOf(node));
        break;
      }
      case 'link':
      case 'image':
      case 'definition':
        markdown.links.push({ kind: node.type, ...spanOf(node), url: node.url });
        break;
      case 'heading':
        markdown.headings.push({ ...spanOf(node), depth: node.depth, title: plainText(node) });
        break;
      case 'html':
        if (node.value.trimStart().startsWith('<!--')) markdown.comments.push(spanOf(node));
        break;
      case 'blockquote':
      case 'list': {
        const span = spanOf(node);
        while ((containerEnds.at(-1) ?? Infinity) <= span.start) containerEnds.pop();
        if (containerEnds.push(span.end) > LIMITS.nestingDepth) markdown.tooDeep ??= spanAt(span.start, 1);
      }
    }
  }
}

/** Every node in document order. Emphasis can nest deeper than the call stack. */
function descendants(tree: Nodes): Nodes[] {
  const nodes: Nodes[] = [];
  const pending = [tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    if (!('children' in node)) continue;
    for (let index = node.children.length - 1; index >= 0; index--)
      pending.push(node.children[index] as Nodes);
  }
  return nodes;
}

function plainText(tree: Nodes): string {
  let text = '';
  for (const node of descendants(tree))
    if (node.type === 'text' || node.type === 'inlineCode') text += node.value;
  return text;
}

function readFence(text: string, span: Span, value: string): Fence | undefined {
  const firstLine = lineAround(text, span.start);
  const opener = FENCE_OPENER.exec(text.slice(span.start, firstLine.end));
  if (!opener) return undefined;
  const [, marker = '', info = ''] = opener;
  const contentStart = Math.min(text.indexOf('\n', firstLine.end) + 1 || span.end, span.end);
  const lastLine = lineAround(text, span.end);
  const closer = /^[ \t>]*(`+|~+)[ \t]*$/.exec(text.slice(lastLine.start, span.end))?.[1] ?? '';
  // A last line that only looks like a closer, being indented too far, is part of the value.
  const lineCount = (lines: string): number => lines.split('\n').length;
  const isClosed =
    lastLine.start > span.start &&
    closer.startsWith(marker) &&
    (!value.trimEnd().endsWith(closer) || lineCount(value) < lineCount(text.slice(contentStart, span.end)));
  const content = { start: contentStart, end: isClosed ? lastLine.start : span.end };
  return { kind: 'fence', ...span, marker, info: info.trim(), content, isClosed };
}

/** Indenting a fence or a code span must not bring the example in it to life. */
function codeInIndentedBlock(text: string, block: Span, parser: MarkdownParser): Markdown['code'] {
  const source = textOf(text, block);
  if (!/`|~~~/.test(source) || TOO_MANY_CONTAINERS.test(source)) return [];
  const offsets: number[] = [];
  let dedented = '';
  for (const { 0: line, 1: content = '', index } of source.matchAll(/[ \t]*([^\n]*\n?)/g)) {
    const contentStart = block.start + index + line.length - content.length;
    for (let column = 0; column < content.length; column++) offsets.push(contentStart + column);
    dedented += content;
  }
  const inner = emptyMarkdown();
  collect(parser.parse(forParser(dedented)), text, (offset) => offsets[offset] ?? block.end, inner);
  return inner.code;
}
