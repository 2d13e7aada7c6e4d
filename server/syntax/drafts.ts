import { memoize } from './memo.ts';
import { lineEndOf, type Span, type TextEdit } from './span.ts';
import type { TextFile } from './text-file.ts';

/** The line that Send puts below a draft. */
const DRAFT_SEPARATOR = '<!-- skillwright: sent -->';

/** One message of a composer. Each is read by itself, so a fence left open ends with its draft. */
export interface Draft {
  readonly span: Span;
  readonly text: string;
  /** Whether a separator follows it. */
  readonly isSent: boolean;
}

const SEPARATOR_LINE = new RegExp(String.raw`^${DRAFT_SEPARATOR}[ \t]*(?:\r?\n|$)`, 'gm');

/** Never empty: the last one is the draft being written. */
export const draftsOf: (file: TextFile) => readonly Draft[] = memoize(({ text }: TextFile) => {
  const drafts: Draft[] = [];
  let start = 0;
  const add = (end: number, isSent: boolean): number =>
    drafts.push({ span: { start, end }, text: text.slice(start, end), isSent });
  for (const { 0: line, index } of text.matchAll(SEPARATOR_LINE)) {
    add(index, true);
    start = index + line.length;
  }
  add(text.length, false);
  return drafts;
});

/** The draft at an offset, by default the last. A separator belongs to the draft above it. */
export function draftAt(file: TextFile, offset: number = file.text.length): Draft {
  return draftsOf(file).findLast(({ span }) => span.start <= offset) as Draft;
}

/** Closes the last draft, and leaves an empty line to write the next on. */
export function separatorEdit({ text }: TextFile): TextEdit {
  const lineEnd = lineEndOf(text);
  const gap = /\n\r?\n$/.test(text.slice(-3)) ? 0 : text.endsWith('\n') ? 1 : 2;
  return {
    span: { start: text.length, end: text.length },
    text: lineEnd.repeat(gap) + DRAFT_SEPARATOR + lineEnd.repeat(2),
  };
}
