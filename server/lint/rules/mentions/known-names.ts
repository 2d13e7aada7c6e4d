import path from 'node:path';
import { groupBy } from '../../../catalog/group.ts';
import { nearestName } from '../../../catalog/nearest-name.ts';
import type { RepositoryScan } from '../../../catalog/repository-scan.ts';
import { fromFacts } from '../../../catalog/skill-facts.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { lazy, memoize } from '../../../syntax/memo.ts';
import type { Skill } from '../../../syntax/skill.ts';

const namesAndFolders = fromFacts(
  (skill) => `${skill.rawName}/${path.basename(skill.folder)}`,
  (pairs) => new Set(pairs.flatMap((pair) => pair.split('/'))),
);

/** The skills of the repository and the catalog, by every name that prose may fairly use. */
export function skillNames(snapshot: Snapshot): ReadonlySet<string> {
  return namesAndFolders(snapshot.allSkills);
}

const COMMAND_OR_AGENT = /[\\/](?:commands?|agents?|prompts)[\\/](?:[^\\/]+[\\/])?([\w-]+)(?:\.\w+)?\.md$/;

/** Commands, subagents and plugins are named in the same way as skills. */
export const otherNames = memoize(
  ({ paths: { markdown, manifest } }: RepositoryScan): ReadonlySet<string> => {
    return new Set([
      ...markdown.flatMap((file) => COMMAND_OR_AGENT.exec(file)?.[1] ?? []),
      ...manifest.map((file) => path.basename(path.dirname(path.dirname(file)))),
    ]);
  },
);

const rawNamesOf = fromFacts(
  (skill) => skill.rawName,
  (names) => {
    const all = [...new Set(names)];
    return {
      all,
      byLastWord: lazy(() => groupBy(all, lastWord)),
      byFirstWord: lazy(() => groupBy(all, firstWord)),
    };
  },
);
const rawNames = (snapshot: Snapshot): string[] => rawNamesOf(snapshot.allSkills).all;
const byLastWord = (snapshot: Snapshot): Map<string, string[]> => rawNamesOf(snapshot.allSkills).byLastWord();
const byFirstWord = (snapshot: Snapshot): Map<string, string[]> =>
  rawNamesOf(snapshot.allSkills).byFirstWord();

function firstWord(name: string): string {
  return name.split('-', 1)[0] as string;
}

function lastWord(name: string): string {
  return name.slice(name.lastIndexOf('-') + 1);
}

/** The skill that a stale name has become by gaining a prefix, which edit distance does not see. */
export function prefixedName(snapshot: Snapshot, from: Skill, name: string): string | undefined {
  const longer =
    byLastWord(snapshot)
      .get(lastWord(name))
      ?.filter((each) => each.endsWith(`-${name}`)) ?? [];
  const inFamily = longer.filter((each) => firstWord(each) === firstWord(from.rawName));
  if (inFamily.length === 1) return inFamily[0];
  return longer.length === 1 && name.includes('-') ? longer[0] : undefined;
}

/** A name that is a slip away. It shares its first or last word or joins them, which also keeps large repositories quick. */
export function misspelledName(snapshot: Snapshot, name: string): string | undefined {
  if (!name.includes('-')) return nearestName(name, rawNames(snapshot));
  return nearestName(name, [
    ...(byFirstWord(snapshot).get(firstWord(name)) ?? []),
    ...(byLastWord(snapshot).get(lastWord(name)) ?? []),
    ...(byFirstWord(snapshot).get(name.replaceAll('-', '')) ?? []),
  ]);
}

/** The only skill whose name goes on where this one ends, or that this one is without its first word. */
export function relatedName(snapshot: Snapshot, name: string): string | undefined {
  const longer =
    byFirstWord(snapshot)
      .get(firstWord(name))
      ?.filter((each) => each.startsWith(`${name}-`)) ?? [];
  if (longer.length === 1) return longer[0];
  const shorter = name.slice(name.indexOf('-') + 1);
  return shorter.includes('-') && snapshot.skillsNamed(shorter).length > 0 ? shorter : undefined;
}
