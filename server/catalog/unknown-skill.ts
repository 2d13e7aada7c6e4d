import { failure, type Failure } from '../../shared/failure.ts';
import type { Catalog } from './catalog.ts';
import { nearestName } from './nearest-name.ts';

/** The visible names that a name which finds no skill may have meant. */
export function namesMeantBy(catalog: Catalog, name: string): string[] {
  const namesakes = catalog.byRawName(name.slice(name.lastIndexOf(':') + 1));
  if (namesakes.length > 0) return namesakes.map((entry) => entry.name);
  const nearest = nearestName(
    name,
    catalog.entries.map((entry) => entry.name),
  );
  return nearest === undefined ? [] : [nearest];
}

export function unknownSkill(catalog: Catalog, name: string): Failure<'unknown-skill'> {
  const meant = namesMeantBy(catalog, name).map((each) => `\`${each}\``);
  const hint = meant.length > 0 ? ` Did you mean ${meant.join(' or ')}?` : '';
  return failure('unknown-skill', `No skill is called \`${name}\`.${hint}`);
}
