import { rangeOf } from '../../app/positions.ts';
import { hover as hoverAt } from '../../ide/hover.ts';
import { mayNameSkill } from '../../ide/references/subject.ts';
import { toMarkupContent } from '../convert.ts';
import type { Feature } from '../feature.ts';

export const hover: Feature = (session) => {
  session.connection.onHover(async (params, token) => {
    const [cursor, found] = await session.answerAt(
      params,
      token,
      hoverAt,
      (early, at) => early !== undefined || !mayNameSkill(at),
    );
    if (!cursor || !found) return null;
    const contents = toMarkupContent(found.markup, session.capabilities.textDocument?.hover?.contentFormat);
    return { contents, range: rangeOf(cursor.document.file, found.span) };
  });
  return { hoverProvider: true };
};
