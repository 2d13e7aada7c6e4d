import { HOST_IDS, type HostId } from '../../shared/hosts.ts';
import { groupBy } from '../catalog/group.ts';
import { compareCodePoints, isWithin, relativePath } from '../catalog/paths.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { remarksOn } from '../ide/describe-hosts.ts';
import type { Listed } from '../lint/hosts/host.ts';
import { HOSTS } from '../lint/hosts/index.ts';
import { skillFilesBelow } from '../lint/hosts/installed.ts';
import { folderOfRoot, placementOf, ROOTS } from '../lint/hosts/placement.ts';
import { surveyOf, type Standing } from '../lint/hosts/survey.ts';
import { isIgnoredBySettings } from '../lint/ignored-paths.ts';
import type { Skill } from '../syntax/skill.ts';
import { documentsBelow } from './check.ts';

/** One skill in every agent. */
export interface HostRow {
  readonly snapshot: Snapshot;
  readonly skill: Skill;
  /** False outside every agent's folders. It is then judged as if it were installed. */
  readonly isInstalled: boolean;
  readonly standings: Readonly<Record<HostId, Standing>>;
}

interface HostAnswer {
  readonly loaded: boolean;
  readonly name?: string;
  readonly description?: string;
  readonly reason?: string;
  readonly uncertain?: true;
  readonly listed?: Listed | 'hidden';
  readonly clash?: { readonly path: string; readonly outcome: string };
}

export interface HostsSummary {
  readonly skills: readonly { path: string; installed: boolean; hosts: Record<HostId, HostAnswer> }[];
  readonly agents: Record<HostId, { version: string; evidence: string }>;
}

/** What each agent makes of the skills at or below these paths. */
export function hostRows(snapshot: Snapshot, targets: readonly string[]): HostRow[] {
  const { files } = snapshot;
  const skillsBelow = (paths: readonly string[]): Skill[] =>
    documentsBelow(snapshot, paths).flatMap((document) =>
      document.kind === 'skill' ? [document.skill] : [],
    );
  const linted = skillsBelow(targets);
  const roots = new Set([
    ...ROOTS.map((root) => folderOfRoot(snapshot, root)),
    ...[...targets, ...linted.map((skill) => skill.path)].flatMap(
      (each) => placementOf(snapshot, each)?.rootFolder ?? [],
    ),
  ]);
  const installed = [...roots].flatMap((root) => skillFilesBelow(snapshot, root));
  const isPublished = linted.some((skill) => !placementOf(snapshot, skill.path));
  const survey = surveyOf(snapshot, [
    ...new Set([...installed, ...linted, ...(isPublished ? snapshot.skills : [])]),
  ]);

  const isAskedFor = (skill: Skill): boolean =>
    targets.some((target) => isWithin(target, skill.path)) && !isIgnoredBySettings(snapshot, skill.path);
  const byFile = groupBy(
    [...installed.filter(isAskedFor), ...linted],
    (skill) => files.realPath(skill.path) ?? skill.path,
  );
  return Array.from(byFile, ([file, views]): HostRow => {
    // One row for a file, however many links lead to it.
    const inRoots = views.filter((each) => placementOf(snapshot, each.path));
    const skill = inRoots.find((each) => each.path === file) ?? inRoots[0] ?? (views[0] as Skill);
    const standingIn = (id: HostId): Standing =>
      [skill, ...inRoots].map((each) => survey(id, each)).find(({ loaded }) => loaded) ?? survey(id, skill);
    return { snapshot, skill, isInstalled: inRoots.length > 0, standings: forEachHost(standingIn) };
  }).sort((a, b) => compareCodePoints(a.skill.path, b.skill.path));
}

export function summariseHosts(rows: readonly HostRow[], currentFolder: string): HostsSummary {
  const answer = ({ snapshot, standings }: HostRow, id: HostId): HostAnswer => {
    const standing = standings[id];
    const clash = standing.clash && {
      path: relativePath(currentFolder, standing.clash.other.path),
      outcome: standing.clash.outcome,
    };
    if (!standing.loaded)
      return {
        loaded: false,
        reason: remarksOn(snapshot, id, standing)[0],
        uncertain: standing.isUncertain,
        clash,
      };
    const { name, description, listed = 'hidden' } = standing;
    return { loaded: true, name, description, listed, clash };
  };
  return {
    skills: rows.map((row) => ({
      path: relativePath(currentFolder, row.skill.path),
      installed: row.isInstalled,
      hosts: forEachHost((id) => answer(row, id)),
    })),
    agents: forEachHost((id) => ({ version: HOSTS[id].version, evidence: HOSTS[id].evidence })),
  };
}

function forEachHost<Value>(valueOf: (id: HostId) => Value): Record<HostId, Value> {
  return Object.fromEntries(HOST_IDS.map((id) => [id, valueOf(id)])) as Record<HostId, Value>;
}
