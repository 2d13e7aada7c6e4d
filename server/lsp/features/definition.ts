import { definitions } from '../../ide/definition.ts';
import { mayNameSkill } from '../../ide/references/subject.ts';
import { toLocation } from '../convert.ts';
import type { Feature } from '../feature.ts';

export const definition: Feature = (session) => {
  session.connection.onDefinition(async (params, token) => {
    const [, found] = await session.answerAt(
      params,
      token,
      definitions,
      (early, at) => Boolean(early?.length) || !mayNameSkill(at),
    );
    return found?.map((place) => toLocation(session, place));
  });
  return { definitionProvider: true };
};
