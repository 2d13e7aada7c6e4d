import type { Files } from '../catalog/files.ts';
import { pluginFolderFor } from '../catalog/plugin-folder.ts';
import type { Plugin } from '../catalog/plugin.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { needsTrust, subjectOfSkill, type Trust, type TrustSubject } from '../prepare/trust.ts';
import type { UserInterface } from '../prepare/user-interface.ts';
import { memoize } from '../syntax/memo.ts';
import type { Skill } from '../syntax/skill.ts';
import { faultyFile } from '../syntax/text-file.ts';
import { isEnabledByUser } from './plugins/consent.ts';
import type { Disk } from './ports.ts';
import { isTrusted, readTrust, recordTrust, type TrustedFiles } from './trust-store.ts';
import type { Workspace } from './workspace.ts';

const HASHED_BYTES = 256 * 1024 * 1024;

/** What the user has turned down since the server started, and is not asked about with every prompt. */
const declinedIn = memoize((_workspace: Workspace) => new Set<string>());

/** The user's trust as it is now. It reads the record only when there is something to look up. */
export function openTrust(
  workspace: Workspace,
  snapshot: Snapshot,
  ui: UserInterface,
  signal?: AbortSignal,
): Trust {
  let trusted: TrustedFiles | undefined;
  const has = (subject: TrustSubject): boolean => {
    if (!trusted) {
      const stored = readTrust(workspace);
      if (!stored.ok) ui.tell(stored.error.message, 'warning');
      trusted = stored.ok ? stored.value : {};
    }
    return isTrusted(workspace, trusted, subject);
  };
  const files = uncachedFiles(workspace.ports.disk);
  const isUsers = memoize((plugin: Plugin) => isEnabledByUser(workspace, plugin));
  return {
    has,
    subjectOf: memoize((skill: Skill) => {
      const plugin = snapshot.catalog.bySource(skill.source)?.root.plugin;
      const isForeign = needsTrust(snapshot, skill) || (plugin && !isUsers(plugin));
      return isForeign ? subjectOfSkill(skill, files, pluginFolderFor(snapshot, skill)) : undefined;
    }),
    async request(subjects, needed) {
      const declined = declinedIn(workspace);
      const open = subjects.filter((each) => allowsAnything(each) && !has(each));
      if (ui.isRestricted || !open.some((each) => needed.includes(each) || !declined.has(each.hash))) return;
      const answer = await askForTrust(snapshot, ui, open, signal);
      if (answer === undefined) return;
      if (!answer) return open.forEach(({ hash }) => declined.add(hash));
      const refusal = await recordTrust(workspace, open, 'add');
      if (refusal) ui.tell(refusal.error.message, 'warning');
      else trusted = undefined;
    },
  };
}

export function allowsAnything({ injections, hooks, grants }: TrustSubject): boolean {
  return injections.length + hooks.length + grants.length > 0;
}

/** Undefined where nobody answered. */
export async function askForTrust(
  snapshot: Snapshot,
  ui: UserInterface,
  subjects: readonly TrustSubject[],
  signal?: AbortSignal,
): Promise<boolean | undefined> {
  const { trustQuestion, trustReport } = await import('./trust-report.ts');
  const answer = await ui.ask({
    message: trustQuestion(snapshot, subjects),
    choices: ["Don't trust", 'Trust'],
    details: trustReport(snapshot, subjects),
    signal,
  });
  return answer === undefined ? undefined : answer === 'Trust';
}

export function uncachedFiles(disk: Disk): Files {
  return {
    list: disk.list,
    kindOf: disk.kindOf,
    realPath: disk.realPath,
    read(path) {
      const { file, fingerprint = '' } = disk.read(path, HASHED_BYTES) ?? {};
      // A file too large to hash stands for itself until it is written to.
      return file?.fault?.kind === 'too-large'
        ? faultyFile(path, { kind: 'unreadable', reason: fingerprint })
        : file;
    },
  };
}
