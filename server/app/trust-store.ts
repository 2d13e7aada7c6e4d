import type { Failure } from '../../shared/failure.ts';
import { relativePath } from '../catalog/paths.ts';
import type { TrustSubject } from '../prepare/trust.ts';
import { tableSchema, type Stored } from './stored-json.ts';
import { userRecord } from './user-records.ts';
import type { Workspace } from './workspace.ts';

/** Hashes by path, relative to the workspace. */
export type TrustedFiles = Readonly<Record<string, string>>;

interface TrustRecord {
  readonly version: 1;
  readonly workspace: string;
  readonly files: TrustedFiles;
}

const trustRecord = userRecord('trust', tableSchema<TrustRecord>('files', 'It is not a record of trust'));

export function readTrust(workspace: Workspace): Stored<TrustedFiles> {
  const stored = trustRecord.read(workspace);
  return stored.ok ? { ok: true, value: stored.value?.files ?? {} } : stored;
}

export function isTrusted({ project }: Workspace, files: TrustedFiles, subject: TrustSubject): boolean {
  return files[relativePath(project, subject.path)] === subject.hash;
}

export function recordTrust(
  workspace: Workspace,
  subjects: readonly TrustSubject[],
  how: 'add' | 'replace',
): Promise<Failure | undefined> {
  const { project } = workspace;
  const files = Object.fromEntries(subjects.map((each) => [relativePath(project, each.path), each.hash]));
  const change = (current: TrustRecord | undefined): TrustRecord => ({
    version: 1,
    workspace: project,
    files: how === 'add' ? { ...current?.files, ...files } : files,
  });
  return trustRecord.update(workspace, change);
}
