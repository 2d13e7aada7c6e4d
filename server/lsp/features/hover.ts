import { rangeOf } from '../../app/positions.ts';
import { hover as hoverAt } from '../../ide/hover.ts';
import { toMarkupContent } from '../convert.ts';
import type { Feature } from '../feature.ts';

export const hover: Feature = (session) => {
  session.connection.onHover(async (params) => {
    const cursor = await session.cursorAt(params, 'indexed');
    const found = cursor && hoverAt(cursor);
    if (!found) return null;
    const contents = toMarkupContent(found.markup, session.capabilities.textDocument?.hover?.contentFormat);
    return { contents, range: rangeOf(cursor.document.file, found.span) };
  });
  return { hoverProvider: true };
};
