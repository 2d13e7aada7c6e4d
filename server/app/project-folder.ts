import path from 'node:path';
import { childPath, foldersUpFrom } from '../catalog/paths.ts';
import { FAMILIES } from '../catalog/roots.ts';
import { PROJECT_FOLDER } from './configuration.ts';
import type { Disk } from './ports.ts';

/** The real path of a file or folder that may not exist yet. A link at its end is not followed. */
export function canonicalPath(disk: Disk, target: string): string {
  for (const folder of foldersUpFrom(path.dirname(target))) {
    const real = disk.realPath(folder);
    if (real !== undefined) return path.join(real, path.relative(folder, target));
  }
  return target;
}

/** The workspace of a folder: the Git work tree around it, else the folder. */
export function projectAround(disk: Disk, folder: string): string {
  const real = disk.realPath(folder) ?? folder;
  return gitTreeAround(disk, real) ?? real;
}

/** The workspace of a path that no known workspace holds. Outside Git, the layout says where its siblings are. */
export function projectOfStray(disk: Disk, target: string): string {
  const folder = disk.kindOf(target) === 'folder' ? target : path.dirname(target);
  const gitTree = gitTreeAround(disk, folder);
  if (gitTree !== undefined) return gitTree;
  const own = [...foldersUpFrom(folder)].find((each) => path.basename(each) === PROJECT_FOLDER);
  if (own !== undefined) return path.dirname(own);
  const skills = [...foldersUpFrom(folder)].find((each) => path.basename(each) === 'skills');
  if (skills === undefined) return folder;
  const isStandardRoot = FAMILIES.some(({ project }) => skills.endsWith(path.sep + path.normalize(project)));
  return isStandardRoot ? path.dirname(path.dirname(skills)) : skills;
}

export function gitTreeAround(disk: Disk, folder: string): string | undefined {
  return [...foldersUpFrom(folder)].find((each) => disk.kindOf(childPath(each, '.git')) !== undefined);
}
