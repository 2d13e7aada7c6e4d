import path from 'node:path';
import { IGNORE_FILE_NAME } from '../catalog/git-ignore.ts';
import { PROJECT_FOLDER } from './configuration.ts';
import { createFile } from './create-file.ts';
import type { Workspace } from './workspace.ts';

/** Makes `.skillwright/state/`, which keeps itself out of Git, and gives its path. */
export async function projectStateFolder({ project, ports, store }: Workspace): Promise<string> {
  const folder = path.join(project, PROJECT_FOLDER, 'state');
  await createFile(ports.writer, store, path.join(folder, IGNORE_FILE_NAME), '*\n');
  return folder;
}
