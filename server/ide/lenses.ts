import { HOST_IDS, listHosts } from '../../shared/hosts.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { hostsLoading } from '../lint/hosts/verdict.ts';
import type { Skill } from '../syntax/skill.ts';
import { usersOf } from './references/search.ts';
import { describeCost } from './token-cost.ts';

export interface Lens {
  readonly kind: 'hosts' | 'cost' | 'users' | 'try';
  readonly title: string;
}

/** What stands above a skill. */
export function lensesOf(snapshot: Snapshot, skill: Skill): Lens[] {
  const hosts: Lens = { kind: 'hosts', title: describeLoading(snapshot, skill) };
  if (skill.file.fault) return [hosts];
  const users = usersOf(snapshot, skill).length;
  const canTry = !skill.loadFault && skill.metadata.userInvocable && snapshot.isEnabled(skill);
  return [
    hosts,
    { kind: 'cost', title: describeCost(snapshot, skill) },
    { kind: 'users', title: users === 1 ? '1 user' : `${users || 'No'} users` },
    ...(canTry ? [{ kind: 'try', title: 'Try' } as const] : []),
  ];
}

/** It names the smaller group: those that load the skill, or those that do not. */
function describeLoading(snapshot: Snapshot, skill: Skill): string {
  const loading = hostsLoading(snapshot, skill);
  const others = HOST_IDS.filter((id) => !loading.includes(id));
  if (others.length === 0) return `Loads in all ${HOST_IDS.length} agents`;
  if (loading.length === 0) return 'Loads in no agent';
  if (loading.length <= others.length) return `Loads only in ${listHosts(loading)}`;
  return `Loads in ${loading.length} of ${HOST_IDS.length} agents, not in ${listHosts(others)}`;
}
