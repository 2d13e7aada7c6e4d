import path from 'node:path';
import { LIMITS } from '../../../../shared/limits.ts';
import { groupBy } from '../../../catalog/group.ts';
import { isWithin } from '../../../catalog/paths.ts';
import { skillsBy } from '../../../catalog/skill-facts.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { fieldOf } from '../../../syntax/header.ts';
import { memoize } from '../../../syntax/memo.ts';
import type { Skill } from '../../../syntax/skill.ts';
import { stringOf } from '../../../syntax/yaml.ts';
import { placementOf } from '../../hosts/placement.ts';

/** More would only repeat the point, at a cost that grows with their square. */
const MAX_TWINS = 10;

/** The name that most agents know a skill by, valid or not. */
export function declaredNameOf(skill: Skill): string {
  return (
    skill.metadata.name ?? (stringOf(fieldOf(skill.header, 'name')?.value) || path.basename(skill.folder))
  );
}

/** A valid name as close as can be to this text. Empty where nothing of it is left. */
export function slugOf(text: string): string {
  const words =
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return words.join('-').slice(0, LIMITS.nameLength).replace(/-$/, '');
}

/** The folder's name, if it is the skill's alone. A repository, a root or a plugin can be one skill. */
export function ownFolderNameOf(snapshot: Snapshot, skill: Skill): string | undefined {
  const { folder } = skill;
  const name = path.basename(folder);
  if (folder === snapshot.project || /^(?:skills?|src|\..*)$/.test(name)) return undefined;
  return snapshot.pluginOf(skill.path)?.folder === folder ? undefined : name;
}

/** Whether a skill is there to be copied, so that placeholders are in order. */
export function isTemplate({ project }: Snapshot, skill: Skill): boolean {
  const folders = isWithin(project, skill.folder) ? skill.folder.slice(project.length).split(path.sep) : [];
  const own = folders.at(-1) || path.basename(skill.folder);
  return (
    /^[._]?(?:skill[-_])?(?:template|skeleton|boilerplate)(?:[-_]skill)?$|[{<$]/i.test(own) ||
    folders.slice(0, -1).some((folder) => /^[._]?(?:templates?|scaffolds?|assets)$/i.test(folder))
  );
}

/** The folders whose skills are installed together with this one: its parent, its root and its plugin. */
function scopesOf(snapshot: Snapshot, skill: Skill): string[] {
  const plugin = snapshot.pluginOf(skill.path);
  const isInPlugin = plugin?.skillFolders.some((folder) => isWithin(folder, skill.path));
  const root = placementOf(snapshot, skill.path)?.rootFolder ?? snapshot.rootOf(skill.path)?.folder;
  return [path.dirname(skill.folder), root, isInPlugin ? `plugin:${plugin?.folder}` : undefined].filter(
    (scope) => scope !== undefined,
  );
}

/** Makes a search for the other skills that are installed together with one and share its key. */
export function twinsBy(keyOf: (skill: Skill) => string): (snapshot: Snapshot, skill: Skill) => Skill[] {
  const byKey = skillsBy(keyOf);
  // A repository may hold thousands of copies of one skill, each in a scope of its own.
  const byScope = memoize((snapshot: Snapshot) =>
    memoize((group: readonly Skill[]) =>
      groupBy(
        group.flatMap((skill) => scopesOf(snapshot, skill).map((scope) => ({ scope, skill }))),
        ({ scope }) => scope,
      ),
    ),
  );
  return (snapshot, skill) => {
    const group = byKey(snapshot.skills, keyOf(skill));
    if (group.length === 0 || (group.length === 1 && group[0] === skill)) return [];
    const near = scopesOf(snapshot, skill).flatMap(
      (scope) => byScope(snapshot)(group).get(scope)?.slice(0, MAX_TWINS) ?? [],
    );
    return [...new Set(near.map((each) => each.skill))].filter((other) => other.source !== skill.source);
  };
}

export const namesakesOf = twinsBy(declaredNameOf);
