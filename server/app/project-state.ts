import path from 'node:path';
import { IGNORE_FILE_NAME } from '../catalog/git-ignore.ts';
import { PROJECT_FOLDER } from './configuration.ts';
import { createFile } from './create-file.ts';
import type { Workspace } from './workspace.ts';

export function projectStatePath(project: string): string {
  return path.join(project, PROJECT_FOLDER, 'state');
}

/** Makes `.skillwright/state/`, which keeps itself out of Git, and gives its path. */
export async function projectStateFolder({ project, ports, store }: Workspace): Promise<string> {
  const folder = projectStatePath(project);
  await createFile(ports.writer, store, path.join(folder, IGNORE_FILE_NAME), '*\n');
  return folder;
}
