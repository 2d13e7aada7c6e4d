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

/** What an edit leaves as it is, unless it renames a skill, breaks it, or makes or unmakes a copy. */
interface Arrangement {
  /** Each gives positions among the entries. */
  readonly bySource: ReadonlyMap<string, number>;
  readonly byRawName: ReadonlyMap<string, readonly number[]>;
  readonly byName: () => ReadonlyMap<string, number>;
  /** Those for which a file in another agent's root was left out. */
  readonly copiedTexts: ReadonlySet<string>;
}

/** The skills that can be invoked. */
export class Catalog {
  /** In root order, then discovery order. */
  readonly entries: readonly CatalogEntry[];
  /** Files in a root that are left out because they do not load. */
  readonly unloadable: readonly Skill[];
  readonly #arrangement: Arrangement;

  constructor(entries: readonly CatalogEntry[], unloadable: readonly Skill[], arrangement: Arrangement) {
    this.entries = entries;
    this.unloadable = unloadable;
    this.#arrangement = arrangement;
  }

  /** Only the visible name finds a skill. */
  byName(name: string): CatalogEntry | undefined {
    return this.#at(this.#arrangement.byName().get(name));
  }

  bySource(source: string): CatalogEntry | undefined {
    return this.#at(this.#arrangement.bySource.get(source));
  }

  byRawName(rawName: string): readonly CatalogEntry[] {
    return this.#arrangement.byRawName.get(rawName)?.map((each) => this.entries[each] as CatalogEntry) ?? [];
  }

  /** With a new version of one entry's skill. Undefined where that may change who is in it, or by what name. */
  withEdited(skill: Skill): Catalog | undefined {
    const position = this.#arrangement.bySource.get(skill.source) ?? -1;
    const entry = this.entries[position];
    if (entry?.skill.path !== skill.path || entry.skill.rawName !== skill.rawName || skill.loadFault)
      return undefined;
    // The same text gives the same name, unless that comes from the folder.
    const alike = skill.metadata.name === undefined ? this.entries : this.byRawName(skill.rawName);
    const hasCopy =
      this.#arrangement.copiedTexts.has(entry.skill.text) ||
      alike.some((other) => other.skill.text === skill.text && other !== entry);
    if (hasCopy) return undefined;
    const entries = this.entries.with(position, { ...entry, skill });
    return new Catalog(entries, this.unloadable, this.#arrangement);
  }

  #at(position: number | undefined): CatalogEntry | undefined {
    return position === undefined ? undefined : this.entries[position];
  }
}

type DraftEntry = { -readonly [Key in keyof CatalogEntry]: CatalogEntry[Key] };

export function buildCatalog(
  roots: readonly ScannedRoot[],
  skillAt: (path: string) => Skill | undefined,
  isEnabled: (skill: Skill, root: Root) => boolean,
): Catalog {
  const entries: DraftEntry[] = [];
  const unloadable: Skill[] = [];
  const bySource = new Map<string, number>();
  const copiedTexts = new Set<string>();
  let takenNames = new Set<string>();
  for (const [index, root] of roots.entries()) {
    const earlierTexts = root.holdsCopies ? new Set(entries.map((entry) => entry.skill.text)) : undefined;
    // A plugin's folders count as one root.
    if (!root.plugin || root.plugin !== roots[index - 1]?.plugin) takenNames = new Set();
    for (const path of root.skillPaths) {
      const skill = skillAt(path);
      if (skill?.loadFault) unloadable.push(skill);
      if (!skill || skill.loadFault || bySource.has(skill.source) || takenNames.has(skill.rawName)) continue;
      if (earlierTexts?.has(skill.text)) {
        copiedTexts.add(skill.text);
        continue;
      }
      const name = root.plugin ? `${root.plugin.name}:${skill.rawName}` : skill.rawName;
      takenNames.add(skill.rawName);
      bySource.set(skill.source, entries.length);
      entries.push({ skill, root, name, isEnabled: isEnabled(skill, root) });
    }
  }

  const entryAt = (position: number): DraftEntry => entries[position] as DraftEntry;
  const byRawName = groupBy(entries.keys(), (position) => entryAt(position).skill.rawName);
  for (const positions of byRawName.values())
    if (positions.length > 1) prefixNamesakes(positions.map(entryAt).filter(({ root }) => !root.plugin));
  const byName = lazy(() => new Map(entries.map(({ name }, position) => [name, position])));
  return new Catalog(entries, unloadable, { bySource, byRawName, byName, copiedTexts });
}

function prefixNamesakes(members: readonly DraftEntry[]): void {
  if (members.length < 2) return;
  const prefixes = collisionPrefixes(members.map((member) => member.root));
  members.forEach((member, index) => (member.name = `${prefixes[index]}:${member.skill.rawName}`));
}
