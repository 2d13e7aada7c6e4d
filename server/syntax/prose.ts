import { scanFences, type FenceScan } from './fence-scan.ts';
import { mayParseSlowly, QUICK_LENGTH, readMarkdown, type Markdown } from './markdown.ts';
import { spanHolding, type Span } from './span.ts';
import type { TextFile } from './text-file.ts';

/** The Markdown of a file, which runs from `start` to its end. */
export interface Prose {
  readonly file: TextFile;
  readonly start: number;
  /** Parses all of it, on first call. */
  markdown(): Markdown;
}

interface Passage extends Span {
  readonly markdown: Markdown;
}

interface Reading {
  readonly file: TextFile;
  readonly start: number;
  readonly scan: FenceScan;
  readonly passages: Passage[];
}

/** Beyond this many, one parse of the whole is cheaper. */
const MOST_PASSAGES = 24;

/** Work goes page by page, and keeping every page's passages would cost a third as much memory as its text. */
let last: Reading | undefined;

function readingOf({ file, start }: Prose): Reading {
  if (last?.file !== file || last.start !== start)
    last = { file, start, scan: scanFences(file.text, start), passages: [] };
  return last;
}

export function fenceScanOf(prose: Prose): FenceScan {
  return readingOf(prose).scan;
}

/** What the parser says of the top-level blocks around an offset, for a fraction of the cost of the whole. */
export function markdownAround(prose: Prose, offset: number): Markdown {
  const { scan, passages } = readingOf(prose);
  const known = passages.find(({ start, end }) => start <= offset && offset < end);
  if (known) return known.markdown;
  if (passages.length === MOST_PASSAGES) return prose.markdown();
  const { text } = prose.file;
  let start = lineStartAt(text, Math.min(offset, scan.certainUntil));
  while (start > prose.start && !startsAfresh(text, start, scan)) start = lineStartAt(text, start - 1);
  start = Math.max(start, prose.start);
  let end = offset;
  do end = text.indexOf('\n', end) + 1;
  while (end > 0 && end <= scan.certainUntil && !startsAfresh(text, end, scan));
  if (end === 0 || end > scan.certainUntil) end = text.length;
  // A page has one deadline, not one for each slow passage.
  const upToEnd = text.slice(0, end);
  const length = passages.reduce((sum, passage) => sum + passage.end - passage.start, end - start);
  const isSlow = length > QUICK_LENGTH || mayParseSlowly(upToEnd, start);
  const markdown = isSlow ? prose.markdown() : readMarkdown(upToEnd, start);
  passages.push({ start, end, markdown });
  return markdown;
}

function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** An unindented line after an empty one ends every paragraph, list item and quote. */
function startsAfresh(text: string, lineStart: number, { blocks }: FenceScan): boolean {
  const isAfterEmptyLine = text[lineStart - (text[lineStart - 2] === '\r' ? 3 : 2)] === '\n';
  return isAfterEmptyLine && text.charCodeAt(lineStart) > 32 && !spanHolding(blocks, lineStart - 1);
}

export type Setting = 'text' | 'code' | 'fence' | 'comment';

/** What a character stands in. `code` is a code span, and a four-space block counts as a fence. */
export function settingAt(prose: Prose, offset: number): Setting {
  const { code, indentedBlocks, comments } = markdownAround(prose, offset);
  if (spanHolding(indentedBlocks, offset)) return 'fence';
  const kind = spanHolding(code, offset)?.kind;
  if (kind) return kind === 'span' ? 'code' : 'fence';
  return spanHolding(comments, offset) ? 'comment' : 'text';
}

/**
 * The matches of a global pattern, less those that are certainly fenced. `settingAt` has the last word on the rest.
 * `entersFence` chooses, by their info string, fences that are searched all the same.
 */
export function matchesInProse(
  prose: Prose,
  pattern: RegExp,
  entersFence?: (info: string) => boolean,
): RegExpExecArray[] {
  const { text } = prose.file;
  const matches: RegExpExecArray[] = [];
  let blocks: FenceScan['blocks'] | undefined;
  pattern.lastIndex = prose.start;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const block = spanHolding((blocks ??= fenceScanOf(prose).blocks), match.index);
    if (block?.kind === 'fence' && !entersFence?.(block.info)) pattern.lastIndex = block.end;
    else matches.push(match);
  }
  return matches;
}

const CONTEXT_LENGTH = 240;

/** The words on either side of a span, as far as its paragraph, list item or table row goes, on one line. */
export function wordsAround(text: string, span: Span): { before: string; after: string } {
  const before = text.slice(Math.max(0, span.start - CONTEXT_LENGTH), span.start).split(BLOCK_BREAK);
  const after = text.slice(span.end, span.end + CONTEXT_LENGTH).split(BLOCK_BREAK, 1);
  return { before: oneLine(before.at(-1)), after: oneLine(after[0]) };
}

const BLOCK_BREAK = /\n(?=[ \t]*(?:\r?\n|[-*+] |\d+[.)] |[#|]|```))/;

function oneLine(text = ''): string {
  return text.replace(/\s*\n\s*/g, ' ');
}

/** The text of the nearest heading above an offset, by the look of its line alone. */
export function headingAbove(prose: Prose, offset: number): string {
  const { text } = prose.file;
  const { blocks } = fenceScanOf(prose);
  const from = Math.max(0, prose.start - 1, offset - 4000);
  const above = text.slice(from, offset);
  for (let at = above.lastIndexOf('\n#'); at >= 0; at = at === 0 ? -1 : above.lastIndexOf('\n#', at - 1)) {
    if (!spanHolding(blocks, from + at)) return /#+ *(.*)/.exec(above.slice(at))?.[1] ?? '';
  }
  return '';
}
