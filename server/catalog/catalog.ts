import { lazy } from '../syntax/memo.ts';
import type { Skill } from '../syntax/skill.ts';
import { groupBy } from './group.ts';
import type { Root, ScannedRoot } from './roots.ts';
import { collisionPrefixes } from './visible-names.ts';

export interface CatalogEntry {
  readonly skill: Skill;
  readonly root: Root;
  /** The visible name: the raw one, with a prefix in a plugin and where several roots have it. */
  readonly name: string;
  readonly isEnabled: boolean;
}

/** The skills that can be invoked. */
export interface Catalog {
  /** In root order, then discovery order. */
  readonly entries: readonly CatalogEntry[];
  /** Files in a root that are left out because they do not load. */
  readonly unloadable: readonly Skill[];
  /** Only the visible name finds a skill. */
  byName(name: string): CatalogEntry | undefined;
  bySource(source: string): CatalogEntry | undefined;
  byRawName(rawName: string): readonly CatalogEntry[];
}

export function buildCatalog(
  roots: readonly ScannedRoot[],
  skillAt: (path: string) => Skill | undefined,
  isEnabled: (skill: Skill, root: Root) => boolean,
): Catalog {
  const entries: { -readonly [Key in keyof CatalogEntry]: CatalogEntry[Key] }[] = [];
  const unloadable: Skill[] = [];
  const sources = new Map<string, CatalogEntry>();
  let takenNames = new Set<string>();
  for (const [index, root] of roots.entries()) {
    const earlierTexts = root.holdsCopies ? new Set(entries.map((entry) => entry.skill.text)) : undefined;
    // A plugin's folders count as one root.
    if (!root.plugin || root.plugin !== roots[index - 1]?.plugin) takenNames = new Set();
    for (const path of root.skillPaths) {
      const skill = skillAt(path);
      if (skill?.loadFault) unloadable.push(skill);
      if (!skill || skill.loadFault || sources.has(skill.source) || takenNames.has(skill.rawName)) continue;
      if (earlierTexts?.has(skill.text)) continue;
      const name = root.plugin ? `${root.plugin.name}:${skill.rawName}` : skill.rawName;
      const entry = { skill, root, name, isEnabled: isEnabled(skill, root) };
      takenNames.add(skill.rawName);
      sources.set(skill.source, entry);
      entries.push(entry);
    }
  }

  const namesakes = groupBy(entries, (entry) => entry.skill.rawName);
  for (const [rawName, all] of namesakes) {
    const members = all.length === 1 ? all : all.filter(({ root }) => !root.plugin);
    if (members.length < 2) continue;
    const prefixes = collisionPrefixes(members.map((member) => member.root));
    members.forEach((member, index) => (member.name = `${prefixes[index]}:${rawName}`));
  }

  const names = lazy(() => new Map(entries.map((entry) => [entry.name, entry])));
  return {
    entries,
    unloadable,
    byName: (name) => names().get(name),
    bySource: (source) => sources.get(source),
    byRawName: (rawName) => namesakes.get(rawName) ?? [],
  };
}
