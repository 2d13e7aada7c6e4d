// What is kept for each workspace in the user's own state, out of any repository's reach.
import path from 'node:path';
import type { Failure } from '../../shared/failure.ts';
import { sha256 } from '../prepare/trust.ts';
import type { Ports } from './ports.ts';
import { readStored, updateStored, type Schema, type Stored } from './stored-json.ts';
import type { Workspace } from './workspace.ts';

export interface UserRecord<Value> {
  path(workspace: Workspace): string;
  /** From the disk each time, so that a change by another process holds at once. */
  read(workspace: Workspace): Stored<Value | undefined>;
  update(workspace: Workspace, change: (current: Value | undefined) => Value): Promise<Failure | undefined>;
}

export function userStatePath({ environment }: Ports, ...parts: string[]): string {
  return path.join(environment.stateHome, 'skillwright', ...parts);
}

/** `kind` is the folder that holds the file of each workspace. */
export function userRecord<Value>(kind: string, schema: Schema<Value>): UserRecord<Value> {
  const pathOf = ({ ports, project }: Workspace): string =>
    userStatePath(ports, kind, `${sha256(project)}.json`);
  return {
    path: pathOf,
    read(workspace) {
      const file = workspace.ports.disk.read(pathOf(workspace), Infinity)?.file;
      return file ? readStored(file, schema) : { ok: true, value: undefined };
    },
    update: (workspace, change) =>
      updateStored(workspace.ports.writer, pathOf(workspace), schema, change, { isPrivate: true }),
  };
}
