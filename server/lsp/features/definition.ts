import { definitions } from '../../ide/definition.ts';
import { toLocation } from '../convert.ts';
import type { Feature } from '../feature.ts';

export const definition: Feature = (session) => {
  session.connection.onDefinition(async (params) => {
    const cursor = await session.cursorAt(params, 'indexed');
    return cursor ? definitions(cursor).map((place) => toLocation(session, place)) : null;
  });
  return { definitionProvider: true };
};
