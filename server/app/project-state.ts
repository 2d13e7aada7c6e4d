import path from 'node:path';
import { IGNORE_FILE_NAME } from '../catalog/git-ignore.ts';
import { isWithin } from '../catalog/paths.ts';
import { PROJECT_FOLDER } from './configuration.ts';
import { createFile } from './create-file.ts';
import { canonicalPath } from './project-folder.ts';
import { fieldsOf, gitIn } from './repository.ts';
import type { Workspace } from './workspace.ts';

export function projectStatePath(project: string): string {
  return path.join(project, PROJECT_FOLDER, 'state');
}

/** Makes `.skillwright/state/`, which keeps itself out of Git, and gives its path. */
export async function projectStateFolder({ project, ports, store }: Workspace): Promise<string> {
  const folder = projectStatePath(project);
  const { disk } = ports;
  // A repository can ship links here, which would put drafts and data wherever it likes.
  const own = disk.realPath(path.dirname(folder));
  const entries = [...(disk.list(folder) ?? [])].map(([name]) => path.join(folder, name));
  const link =
    own !== undefined && !isWithin(project, own)
      ? path.dirname(folder)
      : [folder, ...entries].find((each) => disk.kindOf(each) === 'link');
  if (link) throw new Error(`${link} is a link, and nothing is written through it. Remove it.`);
  await createFile(ports.writer, store, path.join(folder, IGNORE_FILE_NAME), '*\n');
  return folder;
}

/** Whether a repository has a say in what this folder of the state holds, or in where it lies. */
export async function cameWithProject(workspace: Workspace, folder: string): Promise<boolean> {
  const { project, ports } = workspace;
  const inner = path.join(folder, IGNORE_FILE_NAME);
  if (canonicalPath(ports.disk, inner) !== inner) return true;
  if (!ports.disk.kindOf(folder)) return false;
  // Without regard to case, as on macOS. A submodule is listed as the folder above.
  const tracked = await gitIn(workspace)(['ls-files', '-z'], { pathspecs: [`:(icase)${PROJECT_FOLDER}`] });
  const own = folder.toLowerCase();
  return fieldsOf(tracked.stdout ?? '')
    .map((name) => path.join(project, name).toLowerCase())
    .some((each) => isWithin(own, each) || isWithin(each, own));
}
