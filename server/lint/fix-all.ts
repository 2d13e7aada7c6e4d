import { diffLines } from 'diff';
import type { Document } from '../catalog/documents.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { spanAt, type TextEdit } from '../syntax/span.ts';
import { settleFixes } from './settle.ts';

/** What `--fix` would do to a document's text, as edits of whole lines, so that a cursor elsewhere stays put. */
export function fixAllEdits(snapshot: Snapshot, document: Document): TextEdit[] {
  const [fixed] = settleFixes(snapshot, [document]);
  const edits: TextEdit[] = [];
  let offset = 0;
  for (const { added, removed, value } of fixed ? diffLines(fixed.before.text, fixed.after.text) : []) {
    if (removed) edits.push({ span: spanAt(offset, value.length), text: '' });
    if (added) {
      const replaced = edits.at(-1)?.span.end === offset ? edits.pop() : undefined;
      edits.push({ span: replaced?.span ?? spanAt(offset, 0), text: value });
    } else offset += value.length;
  }
  return edits;
}
