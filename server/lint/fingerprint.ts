import { lineAround, textOf, type Span } from '../syntax/span.ts';
import type { TextFile } from '../syntax/text-file.ts';

/** A long line counts only this far to each side of a finding, so that many findings on it stay cheap. */
const CONTEXT_LENGTH = 200;

/** Identifies a finding within its file and rule, wherever its line moves. Hashed, as the text may be a secret. */
export interface Fingerprint {
  /** Of the marked text. */
  readonly marked: string;
  /** Of the line around it. */
  readonly line: string;
}

export function fingerprintOf({ file: { text }, span }: { file: TextFile; span: Span }): Fingerprint {
  const from = Math.max(span.start - CONTEXT_LENGTH, 0);
  const context = text.slice(from, span.start + CONTEXT_LENGTH);
  const hashWords = (words: string): string => hash(words.trim().replace(/\s+/g, ' '));
  return {
    marked: hashWords(textOf(text, span)),
    line: hashWords(textOf(context, lineAround(context, span.start - from))),
  };
}

/** FNV-1a over UTF-16 units, as eight hex digits. Loading `node:crypto` would slow every run. */
export function hash(text: string): string {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return (value >>> 0).toString(16).padStart(8, '0');
}
