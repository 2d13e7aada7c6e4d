import path from 'node:path';
import { memoize } from '../syntax/memo.ts';
import { globMatcher } from '../syntax/patterns.ts';
import type { Skill } from '../syntax/skill.ts';
import type { CatalogEntry } from './catalog.ts';
import { expandGraph } from './graph.ts';
import { isWithin, relativePath } from './paths.ts';
import type { Snapshot } from './snapshot.ts';

/** A budget cuts from the end, so skills that the user did not place themselves come last. */
const LAST_ORIGINS: readonly string[] = ['bundled', 'managed', 'plugin'];

/** Every skill that a model's call could invoke, in roster order. */
export const modelSkills: (snapshot: Snapshot) => readonly CatalogEntry[] = memoize((snapshot: Snapshot) =>
  snapshot.catalog.entries
    .filter(({ skill }) => expandGraph(snapshot, [{ skill, arguments: '' }], 'model').ok)
    .sort((a, b) => LAST_ORIGINS.indexOf(a.root.origin) - LAST_ORIGINS.indexOf(b.root.origin)),
);

export function isPathScoped({ skill }: CatalogEntry): boolean {
  return skill.metadata.paths.length > 0;
}

/** The skills that a model is told of from the start. */
export function rosterMembers(snapshot: Snapshot): CatalogEntry[] {
  return modelSkills(snapshot).filter((entry) => !isPathScoped(entry));
}

const pathMatcherOf = memoize((skill: Skill) => globMatcher(skill.metadata.paths));

/** The path-scoped skills that work on this file wakes. A relative path starts at the workspace. */
export function skillsForPath(snapshot: Snapshot, file: string): CatalogEntry[] {
  const target = path.resolve(snapshot.project, file);
  if (!isWithin(snapshot.project, target)) return [];
  const spellings = [relativePath(snapshot.project, target), path.basename(target)];
  return modelSkills(snapshot).filter(
    (entry) => isPathScoped(entry) && spellings.some(pathMatcherOf(entry.skill)),
  );
}
