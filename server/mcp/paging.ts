import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { digestOf } from '../catalog/address.ts';
import type { CatalogEntry } from '../catalog/catalog.ts';

const SKILLS_IN_A_PAGE = 100;

/** A cursor names the skill that a page begins with, so skills that come or go in between shift nothing. */
export function pageOf(
  entries: readonly CatalogEntry[],
  cursor: string | undefined,
): { entries: readonly CatalogEntry[]; nextCursor?: string } {
  const start = cursor === undefined ? 0 : entries.findIndex(({ skill }) => digestOf(skill) === cursor);
  if (start < 0) {
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      'The cursor is not valid any more. List from the start.',
    );
  }
  const next = entries[start + SKILLS_IN_A_PAGE];
  return {
    entries: entries.slice(start, start + SKILLS_IN_A_PAGE),
    nextCursor: next && digestOf(next.skill),
  };
}
