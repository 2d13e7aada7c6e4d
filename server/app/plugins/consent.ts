import type { Failure } from '../../../shared/failure.ts';
import type { Plugin } from '../../catalog/plugin.ts';
import { isObject } from '../../syntax/json.ts';
import { readStored, updateStored, type Schema, type Stored } from '../stored-json.ts';
import { userRecordPath } from '../trust-store.ts';
import type { Workspace } from '../workspace.ts';
import { withEntry } from './activations.ts';

/** By the plugin's name. `hooks` is the fingerprint that was consented to, or `off`. */
type Consents = Readonly<Record<string, { readonly folder: string; readonly hooks: string }>>;

interface ConsentRecord {
  readonly version: 1;
  readonly workspace: string;
  readonly plugins: Consents;
}

export const HOOKS_OFF = 'off';

const consentRecord: Schema<ConsentRecord> = {
  safeParse: (value) =>
    isObject(value) && value.version === 1 && isObject(value.plugins)
      ? { success: true, data: value as unknown as ConsentRecord }
      : { success: false, error: { issues: [{ path: [], message: 'It is not a record of consent' }] } },
};

export function consentPath(workspace: Workspace): string {
  return userRecordPath(workspace, 'plugin-consent');
}

/** Read from the disk each time, so that consent given or withdrawn elsewhere holds at once. */
export function readConsent(workspace: Workspace, { name, folder }: Plugin): Stored<string | undefined> {
  const file = workspace.ports.disk.read(consentPath(workspace), Infinity)?.file;
  const stored = file && readStored(file, consentRecord);
  if (stored && !stored.ok) return stored;
  const consent = stored?.value.plugins[name];
  return { ok: true, value: consent?.folder === folder ? consent.hooks : undefined };
}

/** `undefined` withdraws it. */
export function recordConsent(
  workspace: Workspace,
  { name, folder }: Pick<Plugin, 'name' | 'folder'>,
  hooks: string | undefined,
): Promise<Failure | undefined> {
  const change = (current: ConsentRecord | undefined): ConsentRecord => ({
    version: 1,
    workspace: workspace.project,
    plugins: withEntry(current?.plugins, name, hooks === undefined ? undefined : { folder, hooks }),
  });
  const { writer } = workspace.ports;
  return updateStored(writer, consentPath(workspace), consentRecord, change, { isPrivate: true });
}
