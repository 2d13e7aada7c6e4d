import path from 'node:path';
import { HOST_IDS, type HostId } from '../../../shared/hosts.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { memoize } from '../../syntax/memo.ts';
import type { Skill } from '../../syntax/skill.ts';
import type { Fields, Identity, Objection } from './host.ts';
import { HOSTS } from './index.ts';
import { beyondLimit, isObjection } from './parsers.ts';
import { whyNotFound } from './placement.ts';

export type Verdict = ({ readonly loaded: true } & Identity) | ({ readonly loaded: false } & Objection);

const openedBy = memoize<Skill, Map<HostId, Fields | Objection>>(() => new Map());

/** The header as an agent parses it, or why it cannot. */
export function openAs(id: HostId, skill: Skill): Fields | Objection {
  const opened = openedBy(skill);
  const fields = opened.get(id) ?? fileObjection(skill) ?? HOSTS[id].open(skill);
  opened.set(id, fields);
  return fields;
}

/** What an agent makes of a file, once it has found it. */
export function readAs(id: HostId, snapshot: Snapshot, skill: Skill): Verdict {
  const fields = openAs(id, skill);
  if (isObjection(fields)) return { loaded: false, ...fields };
  const [objection] = HOSTS[id].objections(fields);
  if (objection) return { loaded: false, ...objection };
  return {
    loaded: true,
    ...HOSTS[id].identify(fields, { folder: path.basename(skill.folder), skill, snapshot }),
  };
}

/** Whether an agent finds and reads a skill. Name clashes and budgets need all skills: see `survey.ts`. */
export function verdictOf(id: HostId, snapshot: Snapshot, skill: Skill): Verdict {
  const objection = whyNotFound(snapshot, HOSTS[id], skill.path);
  return objection ? { loaded: false, ...objection } : readAs(id, snapshot, skill);
}

/** The agents that load a skill where it lies or, outside their folders, once it is installed. */
export function hostsLoading(snapshot: Snapshot, skill: Skill): HostId[] {
  return HOST_IDS.filter((id) => verdictOf(id, snapshot, skill).loaded);
}

function fileObjection({ file: { fault } }: Skill): Objection | undefined {
  if (fault?.kind === 'too-large') return beyondLimit('the file is larger than 1 MiB');
  return fault?.kind === 'unreadable' ? { cause: 'file', reason: fault.reason } : undefined;
}
