import type { Cursor } from '../cursor.ts';
import { completeAttachment } from './attachments.ts';
import type { Completions } from './completions.ts';
import { completeHeader } from './header.ts';

export function complete({ snapshot, document, offset }: Cursor): Completions | undefined {
  if (document.kind !== 'skill') return undefined;
  return completeHeader(document.skill, offset) ?? completeAttachment(snapshot, document.skill, offset);
}
