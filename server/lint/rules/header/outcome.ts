import type { HostId } from '../../../../shared/hosts.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import type { Skill } from '../../../syntax/skill.ts';
import { audienceOf, hostsDropping, soDropped } from '../../hosts/audience.ts';
import type { Objection } from '../../hosts/host.ts';

/** A message that says what is wrong with a header as a whole, and what the agents then do. */
export function brokenHeader(
  snapshot: Snapshot,
  skill: Skill,
  fault: string,
  ...causes: Objection['cause'][]
): { message: string; hosts: HostId[] } {
  const hosts = hostsDropping(snapshot, skill, ...causes);
  if (hosts.length > 0) return { message: fault + soDropped(hosts), hosts };
  const isUnread = skill.loadFault === 'header' || skill.header.opener.start > 0;
  if (isUnread && audienceOf(snapshot, skill).includes('claude'))
    return {
      message: `${fault}, so Claude Code loads the skill with none of its fields.`,
      hosts: ['claude'],
    };
  return { message: `${fault}, so agents that parse strictly drop the skill.`, hosts };
}
