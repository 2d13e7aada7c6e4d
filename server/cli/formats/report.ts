import { rangeOf } from '../../app/positions.ts';
import { relativePath } from '../../catalog/paths.ts';
import type { Diagnostic } from '../../lint/lint.ts';
import type { Span } from '../../syntax/span.ts';
import type { TextFile } from '../../syntax/text-file.ts';

/** What a format prints. */
export interface Report {
  readonly files: number;
  readonly diagnostics: readonly Diagnostic[];
  readonly currentFolder: string;
}

/** Lines and columns count from 1; the end is just past the span. */
export interface Place {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export function placeOf({ currentFolder }: Report, { file, span }: { file: TextFile; span: Span }): Place {
  const { start, end } = rangeOf(file, span);
  return {
    path: relativePath(currentFolder, file.path),
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}
