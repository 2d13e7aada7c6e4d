import { lineAround, type Span } from './span.ts';

/** Whole lines, from an opening fence to its closer, or those of an HTML comment. */
export interface Block extends Span {
  /** `indented` is a fence if it stands in a list, and otherwise a four-space block or part of a paragraph. */
  readonly kind: 'fence' | 'indented' | 'comment';
  readonly info: string;
  /** Whether a line in it would open a fence at least as long. */
  readonly holdsOpener: boolean;
}

/** What is certain about a text's fences without parsing it. It only ever chooses what to parse. */
export interface FenceScan {
  readonly blocks: readonly Block[];
  /** From here on only the parser can tell. The text's length where every fence is plain and closed. */
  readonly certainUntil: number;
}

const BLOCK_MARK = /```|~~~|<[!?]/g;
const CONTAINER_PREFIX = /^[-+*>\d.) \t]*$/;

export function scanFences(text: string, start: number): FenceScan {
  const blocks: Block[] = [];
  BLOCK_MARK.lastIndex = start;
  while (BLOCK_MARK.test(text)) {
    const isHtml = text[BLOCK_MARK.lastIndex - 2] === '<';
    const offset = BLOCK_MARK.lastIndex - (isHtml ? 2 : 3);
    const line = lineAround(text, offset);
    BLOCK_MARK.lastIndex = line.end;
    if (offset > line.start && !CONTAINER_PREFIX.test(text.slice(line.start, offset))) continue;
    const block = isHtml ? readComment(text, line, offset) : readFence(text, line, offset);
    if (block === 'uncertain') return { blocks, certainUntil: line.start };
    if (block === 'none') continue;
    blocks.push(block);
    BLOCK_MARK.lastIndex = block.end;
  }
  return { blocks, certainUntil: text.length };
}

type Reading = Block | 'none' | 'uncertain';

function readComment(text: string, line: Span, offset: number): Reading {
  const closer = text.startsWith('<!--', offset) ? text.indexOf('-->', offset + 2) : -1;
  if (closer >= 0 && closer < line.end) return 'none';
  if (closer < 0 || offset > line.start) return 'uncertain';
  return { kind: 'comment', start: offset, end: lineAround(text, closer).end, info: '', holdsOpener: false };
}

function readFence(text: string, opener: Span, offset: number): Reading {
  const marker = text.slice(offset, endOfRun(text, offset));
  const info = text.slice(offset + marker.length, opener.end).trim();
  if (marker[0] === '`' && info.includes('`')) return 'none';
  const indent = offset - opener.start;
  if (spacesAt(text, opener.start) < indent) return 'uncertain';

  let holdsOpener = false;
  for (let run = text.indexOf(marker, opener.end); run >= 0;) {
    const line = lineAround(text, run);
    if (isBlank(text, line.start, run)) {
      if (!isBlank(text, endOfRun(text, run), line.end)) holdsOpener = true;
      else {
        const isAligned = run - line.start === indent && spacesAt(text, line.start) === indent;
        if (!isAligned || !keepsIndent(text, opener.end, line.start, indent)) return 'uncertain';
        const kind = indent < 4 ? 'fence' : 'indented';
        return { kind, start: opener.start, end: line.end, info, holdsOpener };
      }
    }
    run = text.indexOf(marker, line.end);
  }
  return 'uncertain';
}

function endOfRun(text: string, start: number): number {
  let end = start;
  while (text[end] === text[start]) end++;
  return end;
}

function spacesAt(text: string, start: number): number {
  return text[start] === ' ' ? endOfRun(text, start) - start : 0;
}

function isBlank(text: string, start: number, end: number): boolean {
  while (start < end && (text[start] === ' ' || text[start] === '\t')) start++;
  return start === end;
}

/** A line with less indent would end the list item that the fence may stand in. */
function keepsIndent(text: string, from: number, to: number, indent: number): boolean {
  if (indent === 0) return true;
  for (let start = text.indexOf('\n', from) + 1; start < to; start = text.indexOf('\n', start) + 1) {
    const spaces = spacesAt(text, start);
    if (spaces < indent && text[start + spaces] !== '\n' && text[start + spaces] !== '\r') return false;
  }
  return true;
}
