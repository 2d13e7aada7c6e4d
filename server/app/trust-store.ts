import { createHash } from 'node:crypto';
import path from 'node:path';
import type { Failure } from '../../shared/failure.ts';
import { relativePath } from '../catalog/paths.ts';
import type { TrustSubject } from '../prepare/trust.ts';
import { isObject } from '../syntax/json.ts';
import { readStored, updateStored, type Schema, type Stored } from './stored-json.ts';
import type { Workspace } from './workspace.ts';

/** Hashes by path, relative to the workspace. */
export type TrustedFiles = Readonly<Record<string, string>>;

interface TrustRecord {
  readonly version: 1;
  readonly workspace: string;
  readonly files: TrustedFiles;
}

// Checked by hand, as loading zod would take longer than the rest of `prepare`.
const trustRecord: Schema<TrustRecord> = {
  safeParse: (value) =>
    isObject(value) && value.version === 1 && isObject(value.files)
      ? { success: true, data: value as unknown as TrustRecord }
      : { success: false, error: { issues: [{ path: [], message: 'It is not a record of trust' }] } },
};

/** Read from the disk each time, so that trust given or revoked elsewhere holds at once. */
export function readTrust(workspace: Workspace): Stored<TrustedFiles> {
  const file = workspace.ports.disk.read(userRecordPath(workspace, 'trust'), Infinity)?.file;
  const stored = file && readStored(file, trustRecord);
  if (!stored) return { ok: true, value: {} };
  return stored.ok ? { ok: true, value: stored.value.files } : stored;
}

export function isTrusted({ project }: Workspace, files: TrustedFiles, subject: TrustSubject): boolean {
  return files[relativePath(project, subject.path)] === subject.hash;
}

export function recordTrust(
  workspace: Workspace,
  subjects: readonly TrustSubject[],
  how: 'add' | 'replace',
): Promise<Failure | undefined> {
  const { project, ports } = workspace;
  const files = Object.fromEntries(subjects.map((each) => [relativePath(project, each.path), each.hash]));
  const change = (current: TrustRecord | undefined): TrustRecord => ({
    version: 1,
    workspace: project,
    files: how === 'add' ? { ...current?.files, ...files } : files,
  });
  return updateStored(ports.writer, userRecordPath(workspace, 'trust'), trustRecord, change, {
    isPrivate: true,
  });
}

/** Where the user's own word on a workspace is kept, out of any repository's reach. */
export function userRecordPath({ project, ports }: Workspace, kind: string): string {
  const name = `${createHash('sha256').update(project).digest('hex')}.json`;
  return path.join(ports.environment.stateHome, 'skillwright', kind, name);
}
