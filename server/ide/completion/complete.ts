import { completeAddress } from '../composer/complete-address.ts';
import { completeMention } from '../composer/complete-mention.ts';
import { completeCommand } from '../composer/slash.ts';
import type { Cursor } from '../cursor.ts';
import { bodyOf } from '../references/pages.ts';
import type { Completions } from './completions.ts';
import { completeHeader } from './header.ts';
import { completeName } from './names.ts';
import { completePath } from './paths.ts';

export function complete(cursor: Cursor): Completions | undefined {
  const { snapshot, document, offset } = cursor;
  if (document.kind === 'composer')
    return (
      completeCommand(document.file, offset) ??
      completeAddress(snapshot, document.file, offset) ??
      completeMention(snapshot, document.file, offset)
    );
  const inHeader = document.kind === 'skill' ? completeHeader(document.skill, offset) : undefined;
  const page = bodyOf(document);
  if (inHeader || !page || offset < page.start) return inHeader;
  return (page.skill && completePath(cursor, page, page.skill)) ?? completeName(cursor, page);
}
