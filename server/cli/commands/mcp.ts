import path from 'node:path';
import type { Ports } from '../../app/ports.ts';
import { projectAround } from '../../app/project-folder.ts';
import { UsageError } from '../exit.ts';
import { tell } from '../output.ts';
import type { Servers } from '../program.ts';

export async function runMcp(ports: Ports, serve: Servers['mcp'], given = '.'): Promise<void> {
  const folder = ports.disk.realPath(path.resolve(given));
  if (!folder || ports.disk.kindOf(folder) !== 'folder') throw new UsageError(`There is no folder at ${given}`);
  const problem = await serve(ports, projectAround(ports.disk, folder), tell);
  if (problem) throw new UsageError(problem.error.message);
}
