import path from 'node:path';
import { foldersUpFrom, isWithin } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';

/** The folder to add as a root so that a skill joins the catalog: the `skills` folder above it, else the one that holds it. */
export function rootFor({ project }: Snapshot, skillFolder: string): string {
  if (skillFolder === project || !isWithin(project, skillFolder)) return skillFolder;
  const parent = path.dirname(skillFolder);
  const named = [...foldersUpFrom(parent, project)].find((each) => path.basename(each) === 'skills');
  return named ?? parent;
}
