import path from 'node:path';
import type { Failure } from '../../../shared/failure.ts';
import type { Ports } from '../../app/ports.ts';
import { projectAround } from '../../app/project-folder.ts';
import { UsageError } from '../exit.ts';
import { tell } from '../output.ts';

/** Gives the problem that keeps it from starting, if there is one. */
export type ServeMcp = (
  ports: Ports,
  project: string,
  log: (message: string) => void,
) => Promise<Failure | undefined>;

export async function runMcp(ports: Ports, serve: ServeMcp, given = '.'): Promise<void> {
  const folder = ports.disk.realPath(path.resolve(given));
  if (!folder || ports.disk.kindOf(folder) !== 'folder')
    throw new UsageError(`There is no folder at ${given}`);
  const problem = await serve(ports, projectAround(ports.disk, folder), tell);
  if (problem) throw new UsageError(problem.error.message);
}
