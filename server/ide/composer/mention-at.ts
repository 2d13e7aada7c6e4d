import { readComposer, type ReadDraft } from '../../plan/composer.ts';
import type { Mention } from '../../plan/mentions.ts';
import { touches } from '../../syntax/span.ts';
import type { Cursor } from '../cursor.ts';

export function mentionAt({
  snapshot,
  document,
  offset,
}: Cursor): (ReadDraft & { mention: Mention }) | undefined {
  if (document.kind !== 'composer') return undefined;
  const read = readComposer(snapshot, document.file, offset);
  const mention = read.mentions.find(({ span }) => touches(span, offset - read.draft.span.start));
  return mention && { ...read, mention };
}
