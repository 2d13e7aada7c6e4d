import type { Failure } from '../../../shared/failure.ts';
import type { Plugin } from '../../catalog/plugin.ts';
import { tableSchema, type Stored } from '../stored-json.ts';
import { userRecord } from '../user-records.ts';
import type { Workspace } from '../workspace.ts';
import { withEntry } from './activations.ts';

export interface Consent {
  /** The fingerprint that was consented to, or `off`. */
  readonly hooks?: string;
  /** The user enabled the plugin, where otherwise only the project's own file says so. */
  readonly isEnabled?: true;
}

/** By the plugin's name. */
type Consents = Readonly<Record<string, Consent & { readonly folder: string }>>;

interface ConsentRecord {
  readonly version: 1;
  readonly workspace: string;
  readonly plugins: Consents;
}

export const HOOKS_OFF = 'off';

const consentRecord = userRecord(
  'plugin-consent',
  tableSchema<ConsentRecord>('plugins', 'It is not a record of consent'),
);

export function consentPath(workspace: Workspace): string {
  return consentRecord.path(workspace);
}

export function readConsent(workspace: Workspace, { name, folder }: Plugin): Stored<Consent> {
  const stored = consentRecord.read(workspace);
  if (!stored.ok) return stored;
  const consent = stored.value?.plugins[name];
  return { ok: true, value: consent?.folder === folder ? consent : {} };
}

/** Adds to what is recorded for that folder. `undefined` withdraws all of it. */
export function recordConsent(
  workspace: Workspace,
  { name, folder }: Pick<Plugin, 'name' | 'folder'>,
  given: Consent | undefined,
): Promise<Failure | undefined> {
  const change = (current: ConsentRecord | undefined): ConsentRecord => {
    const before = current?.plugins[name];
    const entry = given && { ...(before?.folder === folder && before), folder, ...given };
    return { version: 1, workspace: workspace.project, plugins: withEntry(current?.plugins, name, entry) };
  };
  return consentRecord.update(workspace, change);
}

/** Installing a plugin allows it nothing, and a repository can ship its activation. */
export function isEnabledByUser(workspace: Workspace, plugin: Plugin): boolean {
  const consent = readConsent(workspace, plugin);
  return consent.ok && consent.value.isEnabled === true;
}
