import { fieldOf } from '../syntax/header.ts';
import { FILE_START, type Span } from '../syntax/span.ts';
import type { TextFile } from '../syntax/text-file.ts';
import { attachmentAt } from './attachment-at.ts';
import type { Cursor } from './cursor.ts';

export interface Place {
  readonly file: TextFile;
  readonly span: Span;
}

/** Several places where a name is ambiguous. */
export function definitions(cursor: Cursor): Place[] {
  return (attachmentAt(cursor)?.candidates ?? []).map(({ file, header }) => ({
    file,
    span: fieldOf(header, 'name')?.value.span ?? FILE_START,
  }));
}
