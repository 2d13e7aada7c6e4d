import { attachmentsOf, type Attachment } from '../catalog/graph.ts';
import { touches } from '../syntax/span.ts';
import type { Cursor } from './cursor.ts';

/** The attachment whose `!$name` the cursor is on. */
export function attachmentAt({ snapshot, document, offset }: Cursor): Attachment | undefined {
  if (document.kind !== 'skill') return undefined;
  return attachmentsOf(snapshot, document.skill).find(({ declaration: { span, nameSpan } }) =>
    touches({ start: span.start, end: nameSpan.end }, offset),
  );
}
