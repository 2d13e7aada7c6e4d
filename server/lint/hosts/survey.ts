import path from 'node:path';
import { HOST_IDS, type HostId } from '../../../shared/hosts.ts';
import { groupBy } from '../../catalog/group.ts';
import { compareCodePoints, foldersUpFrom } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { lazy, memoize } from '../../syntax/memo.ts';
import type { Skill } from '../../syntax/skill.ts';
import type { Host, Identity, Listed } from './host.ts';
import { HOSTS } from './index.ts';
import { isObjection } from './parsers.ts';
import { folderOfRoot, placementOf } from './placement.ts';
import { findAs, readAs, type Verdict } from './verdict.ts';

/** What an agent does with one skill among the others. */
export type Standing = Verdict & {
  /** A skill of the same name that the agent finds too. */
  readonly clash?: { readonly other: Skill; readonly outcome: 'wins' | 'loses' | 'varies' | 'both-kept' };
  /** Absent where the model is not told of the skill, whatever the budget. */
  readonly listed?: Listed;
};

export type Survey = (id: HostId, skill: Skill) => Standing;

interface Member extends Identity {
  readonly skill: Skill;
  readonly file: string;
  /** The place of its root in the agent's order. */
  readonly rank: number;
}

/** Judges skills against these others, which must include them. */
export function surveyOf(snapshot: Snapshot, skills: readonly Skill[]): Survey {
  const companies = groupBy(skills, (skill) => companyOf(snapshot, skill));
  const settle = memoize((company: readonly Skill[]) => {
    const settled = HOST_IDS.map(
      (id) => [id, lazy(() => standingsIn(snapshot, HOSTS[id], company))] as const,
    );
    return new Map(settled);
  });
  return (id, skill) => {
    const found = findAs(id, snapshot, skill);
    if (isObjection(found)) return { loaded: false, ...found };
    const company = companies.get(companyOf(snapshot, found));
    const standing = company && settle(company).get(id)?.().get(fileOf(snapshot, found));
    return standing ?? readAs(id, snapshot, found);
  };
}

/** The survey of the skills that the index holds. */
export const indexedSurvey: (snapshot: Snapshot) => Survey = memoize((snapshot: Snapshot) => {
  const inRoots = snapshot.rootScan().roots.flatMap(({ skillPaths }) => skillPaths);
  return surveyOf(snapshot, [
    ...new Set([...snapshot.skills, ...inRoots.flatMap((each) => snapshot.skillAt(each) ?? [])]),
  ]);
});

/**
 * A key that skills share if an agent sees them together: those in the project's and the home roots,
 * those in the roots of one subfolder, or those that are published as one plugin or one folder.
 */
function companyOf(snapshot: Snapshot, skill: Skill): string {
  const placement = placementOf(snapshot, skill.path);
  if (placement) {
    const isAtTop = placement.rootFolder === folderOfRoot(snapshot, placement.root);
    return isAtTop ? 'installed' : `installed in ${path.dirname(path.dirname(placement.rootFolder))}`;
  }
  const published = [...foldersUpFrom(skill.folder, snapshot.project)].find(
    (each) => path.basename(each) === 'skills',
  );
  return published ?? path.dirname(skill.folder);
}

function fileOf({ files }: Snapshot, skill: Skill): string {
  return files.realPath(skill.path) ?? skill.path;
}

function standingsIn(snapshot: Snapshot, host: Host, company: readonly Skill[]): Map<string, Standing> {
  const members = membersOf(snapshot, host, company);
  const clashes = new Map<Member, Standing['clash']>();
  for (const [first, ...rest] of groupBy(members, ({ name }) => name).values()) {
    if (!first || !rest[0]) continue;
    const outcomeOf = (
      member: Member,
      settled: 'wins' | 'loses',
    ): NonNullable<Standing['clash']>['outcome'] => {
      if (host.keeps === 'all') return 'both-kept';
      return host.keeps === 'any' || (host.keeps === 'first-root' && member.rank === first.rank)
        ? 'varies'
        : settled;
    };
    clashes.set(first, { other: rest[0].skill, outcome: outcomeOf(rest[0], 'wins') });
    for (const member of rest)
      clashes.set(member, { other: first.skill, outcome: outcomeOf(member, 'loses') });
  }

  const shown = members
    .filter((member) => !member.hiddenBecause && clashes.get(member)?.outcome !== 'loses')
    .sort((a, b) => compareCodePoints(a.name, b.name));
  const fitted = host.budget?.fit(
    shown.map(({ name, description = '', skill }) => ({ name, description, path: skill.path })),
  );
  const listings = new Map(shown.map((member, index) => [member, fitted?.[index] ?? 'whole']));
  return new Map(
    members.map((member): [string, Standing] => {
      const { name, description, hiddenBecause, file } = member;
      const clash = clashes.get(member);
      return clash?.outcome === 'loses'
        ? [file, { loaded: false, cause: 'clash', reason: `another skill is called \`${name}\``, clash }]
        : [file, { loaded: true, name, description, hiddenBecause, clash, listed: listings.get(member) }];
    }),
  );
}

/** The skills that an agent finds and reads, each file once, the winner of a clash first. */
function membersOf(snapshot: Snapshot, host: Host, company: readonly Skill[]): Member[] {
  // A folder's contents come before its next sibling.
  const walkOrder = ({ skill }: Member): string => skill.folder.replaceAll(path.sep, '\0');
  const members = company.flatMap((each): Member[] => {
    const skill = findAs(host.id, snapshot, each);
    if (isObjection(skill)) return [];
    const verdict = readAs(host.id, snapshot, skill);
    const rank = host.roots.indexOf(placementOf(snapshot, skill.path)?.root ?? '');
    return verdict.loaded ? [{ ...verdict, skill, rank, file: fileOf(snapshot, skill) }] : [];
  });
  members.sort((a, b) => a.rank - b.rank || compareCodePoints(walkOrder(a), walkOrder(b)));
  return Array.from(groupBy(members, ({ file }) => file).values(), ([first]) => first as Member);
}
