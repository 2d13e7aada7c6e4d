import path from 'node:path';
import { HOST_IDS, type HostId } from '../../../shared/hosts.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { memoize } from '../../syntax/memo.ts';
import type { Skill } from '../../syntax/skill.ts';
import type { Fields, Identity, Objection } from './host.ts';
import { HOSTS } from './index.ts';
import { beyondLimit, isObjection } from './parsers.ts';
import { folderOfRoot, placementOf, whyNotFound } from './placement.ts';

export type Verdict = ({ readonly loaded: true } & Identity) | ({ readonly loaded: false } & Objection);

const openedBy = memoize<Skill, Map<HostId, Fields | Objection>>(() => new Map());

/** The header as an agent parses it, or why it cannot. */
function openAs(id: HostId, skill: Skill): Fields | Objection {
  const opened = openedBy(skill);
  const fields = opened.get(id) ?? fileObjection(skill) ?? HOSTS[id].open(skill);
  opened.set(id, fields);
  return fields;
}

const objectionsTo = memoize<Skill, Map<HostId, Objection | undefined>>(() => new Map());

/** Why an agent drops a file that it has found. Remembered, as each of a header's findings asks. */
export function objectionOf(id: HostId, skill: Skill): Objection | undefined {
  const known = objectionsTo(skill);
  if (!known.has(id)) {
    const fields = openAs(id, skill);
    const [first] = isObjection(fields)
      ? [fields]
      : HOSTS[id].objections(fields, path.basename(skill.folder));
    known.set(id, first);
  }
  return known.get(id);
}

/** What an agent makes of a file, once it has found it. */
export function readAs(id: HostId, snapshot: Snapshot, skill: Skill): Verdict {
  const fields = openAs(id, skill);
  if (isObjection(fields)) return { loaded: false, ...fields };
  const folder = path.basename(skill.folder);
  const objection = objectionOf(id, skill);
  if (objection) return { loaded: false, ...objection };
  return {
    loaded: true,
    ...HOSTS[id].identify(fields, { folder, skill, snapshot }),
  };
}

/** The skill as an agent's search reaches it: where it lies, or through a link in one of that agent's roots. */
export function findAs(id: HostId, snapshot: Snapshot, skill: Skill): Skill | Objection {
  const host = HOSTS[id];
  const objection = whyNotFound(snapshot, host, skill.path);
  if (!objection) return skill;
  const { files } = snapshot;
  const ownFolder = path.join(path.basename(skill.folder), path.basename(skill.path));
  const tails = [ownFolder, path.join(...(placementOf(snapshot, skill.path)?.parts ?? [ownFolder]))];
  const links = host.roots
    .map((root) => folderOfRoot(snapshot, root))
    .filter((folder) => files.kindOf(folder))
    .flatMap((folder) => tails.map((tail) => path.join(folder, tail)))
    .filter(
      (link) =>
        link !== skill.path && files.kindOf(link) && files.realPath(link) === files.realPath(skill.path),
    );
  const objections = links.map((link) => whyNotFound(snapshot, host, link));
  const reached = links[objections.indexOf(undefined)];
  return (reached === undefined ? undefined : snapshot.skillAt(reached)) ?? objections[0] ?? objection;
}

/** Whether an agent finds and reads a skill. Name clashes and budgets need all skills: see `survey.ts`. */
function verdictOf(id: HostId, snapshot: Snapshot, skill: Skill): Verdict {
  const found = findAs(id, snapshot, skill);
  return isObjection(found) ? { loaded: false, ...found } : readAs(id, snapshot, found);
}

/** The agents that load a skill where it lies or, outside their folders, once it is installed. */
export function hostsLoading(snapshot: Snapshot, skill: Skill): HostId[] {
  return HOST_IDS.filter((id) => verdictOf(id, snapshot, skill).loaded);
}

function fileObjection({ file: { fault } }: Skill): Objection | undefined {
  if (fault?.kind === 'too-large') return beyondLimit('the file is larger than 1 MiB');
  return fault?.kind === 'unreadable' ? { cause: 'file', reason: fault.reason } : undefined;
}
