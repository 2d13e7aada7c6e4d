import path from 'node:path';
import { HOST_IDS, listHosts, type HostId } from '../../../shared/hosts.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import type { Skill } from '../../syntax/skill.ts';
import type { Severity } from '../rule.ts';
import type { Objection } from './host.ts';
import { HOSTS } from './index.ts';
import { ownerOf, placementOf } from './placement.ts';
import { objectionOf } from './verdict.ts';

/**
 * The agents that a skill is judged for. In one agent's own folder that is the agent,
 * with those that the settings name and that look there too. Anywhere else it is all of them.
 */
export function audienceOf(snapshot: Snapshot, skill: Skill): readonly HostId[] {
  const placement = placementOf(snapshot, skill.path);
  const owner = placement && ownerOf(placement);
  if (!owner) return HOST_IDS;
  return HOST_IDS.filter(
    (id) => id === owner || (isNamed(snapshot, id) && HOSTS[id].roots.includes(placement.root)),
  );
}

/** Whether the `hosts` setting or `--host` names an agent. */
export function isNamed({ settings }: Snapshot, id: HostId): boolean {
  return settings.hosts?.includes(id) ?? false;
}

/** For a valid skill that these agents drop. */
export function severityFor(snapshot: Snapshot, hosts: readonly HostId[]): Severity {
  return hosts.some((id) => isNamed(snapshot, id)) ? 'error' : 'warning';
}

/** Those of the audience that drop the file as it stands, for one of these causes. */
export function hostsDropping(snapshot: Snapshot, skill: Skill, ...causes: Objection['cause'][]): HostId[] {
  return audienceOf(snapshot, skill).filter((id) => {
    const objection = objectionOf(id, skill);
    return objection && !objection.isUncertain && (causes.length === 0 || causes.includes(objection.cause));
  });
}

/** Those of the audience that drop the skill for one field, whatever else is wrong with the file. */
export function hostsRejecting(
  snapshot: Snapshot,
  skill: Skill,
  key: string,
  ...causes: Objection['cause'][]
): HostId[] {
  const fields = { text: skill.text, root: skill.header.loaded.root };
  return audienceOf(snapshot, skill).filter((id) =>
    [...HOSTS[id].objections(fields, path.basename(skill.folder))].some(
      (each) => each.key === key && (causes.length === 0 || causes.includes(each.cause)),
    ),
  );
}

/** `pi drops the skill`, `Codex and pi drop the skill`. */
export function hostsDo(hosts: readonly HostId[], verb: string, object: string): string {
  return `${listHosts(hosts)} ${verb}${hosts.length === 1 ? 's' : ''} ${object}`;
}

/** Ends a sentence: `, so pi drops the skill.`, or only the full stop. */
export function soDropped(hosts: readonly HostId[]): string {
  return hosts.length === 0 ? '.' : `, so ${hostsDo(hosts, 'drop', 'the skill')}.`;
}
