import { TextDocument, type Position, type Range } from 'vscode-languageserver-textdocument';
import { memoize } from '../syntax/memo.ts';
import type { Span } from '../syntax/span.ts';
import type { TextFile } from '../syntax/text-file.ts';

const linesOf = memoize((file: TextFile) => TextDocument.create('', '', 0, file.text));

/** Lines and UTF-16 columns, both from zero. */
export function rangeOf(file: TextFile, span: Span): Range {
  const lines = linesOf(file);
  return { start: lines.positionAt(span.start), end: lines.positionAt(span.end) };
}

export function offsetOf(file: TextFile, position: Position): number {
  return linesOf(file).offsetAt(position);
}
