import path from 'node:path';
import { leadsToFile } from '../../catalog/file-references.ts';
import { isWithin } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { memoize } from '../../syntax/memo.ts';
import type { Skill } from '../../syntax/skill.ts';
import type { Place } from '../place.ts';
import { fileReferencesIn } from './pages.ts';
import { namesIn, skillLinksIn, type SkillReference } from './skill-references.ts';
import { searchedPaths, sourcesWith, type Reach } from './word-index.ts';

const pathsByTail = memoize<readonly string[], Map<string, string[]>>(() => new Map());

function endingIn(paths: readonly string[], tail: string): string[] {
  const found = pathsByTail(paths).get(tail) ?? paths.filter((each) => each.endsWith(tail));
  pathsByTail(paths).set(tail, found);
  return found;
}

/** The skill, and the copies of it that the project keeps for other agents or plugins. */
export function withCopies(snapshot: Snapshot, skill: Skill): Skill[] {
  if (!isWithin(snapshot.project, skill.path)) return [skill];
  const copies = endingIn(
    searchedPaths(snapshot, 'ours'),
    skill.path.slice(path.dirname(skill.folder).length),
  )
    .filter((each) => isWithin(snapshot.project, each))
    .flatMap((each) => snapshot.skillAt(each) ?? [])
    .filter(({ source, text }) => source !== skill.source && text === skill.text);
  return [skill, ...copies];
}

/** Every reference that can mean only this skill or a copy of it, in open and unopened files. */
export function referencesTo(snapshot: Snapshot, skill: Skill, reach: Reach = 'all'): SkillReference[] {
  const sources = new Set(withCopies(snapshot, skill).map(({ source }) => source));
  return sourcesWith(snapshot, [skill.rawName, path.basename(skill.folder)], reach)
    .flatMap((source) => [...namesIn(snapshot, source, skill.rawName), ...skillLinksIn(snapshot, source)])
    .filter(
      ({ candidates }) => candidates.length > 0 && candidates.every(({ source }) => sources.has(source)),
    );
}

/** Every link to a file, and every other path that leads to it. */
export function referencesToFile(snapshot: Snapshot, target: string): Place[] {
  return sourcesWith(snapshot, [path.basename(target)], 'all').flatMap((source) =>
    fileReferencesIn(snapshot, source)
      .filter(
        ({ path: written, resolution }) => written && leadsToFile(resolution) && resolution.target === target,
      )
      .map(({ span }) => ({ file: source.file, span })),
  );
}

/** The first reference of each other skill, guide and composer that refers to a skill. */
export function usersOf(snapshot: Snapshot, skill: Skill): SkillReference[] {
  const own = new Set(withCopies(snapshot, skill).map(({ source }) => source));
  const users = new Map<string, SkillReference>();
  for (const reference of referencesTo(snapshot, skill, 'ours')) {
    const owner = 'skill' in reference.source ? reference.source.skill.source : undefined;
    const user = owner ?? reference.file.path;
    if (!own.has(user) && !users.has(user)) users.set(user, reference);
  }
  return [...users.values()];
}
