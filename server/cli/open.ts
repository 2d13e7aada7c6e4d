import path from 'node:path';
import type { CommandContext } from '../app/commands/context.ts';
import { FileStore } from '../app/file-store.ts';
import type { Ports } from '../app/ports.ts';
import { canonicalPath, projectAround, projectOfStray } from '../app/project-folder.ts';
import { Workspace } from '../app/workspace.ts';
import { groupBy } from '../catalog/group.ts';
import { isWithin } from '../catalog/paths.ts';
import { UsageError } from './exit.ts';
import { terminal } from './terminal.ts';

/** The workspace around the current folder. */
export async function openContext(ports: Ports): Promise<CommandContext> {
  const currentFolder = process.cwd();
  const workspace = await openWorkspace(
    ports,
    new FileStore(ports.disk),
    projectAround(ports.disk, currentFolder),
  );
  return { workspace, currentFolder, ui: terminal };
}

/** The real paths of PATH arguments (default `.`), each with its workspace. One outside ours has its own. */
export async function openTargets(
  ports: Ports,
  given: readonly string[],
  store: FileStore = new FileStore(ports.disk),
): Promise<{ workspace: Workspace; targets: string[] }[]> {
  const { disk } = ports;
  const project = projectAround(disk, process.cwd());
  const targets = (given.length > 0 ? given : ['.']).map((each) => {
    const target = canonicalPath(disk, path.resolve(each));
    if (!disk.kindOf(target)) throw new UsageError(`There is no file or folder at ${each}`);
    // Where case does not count, the real path also has the spelling on disk.
    const real = disk.realPath(target) ?? target;
    return disk.kindOf(target) === 'link' && disk.kindOf(real) !== 'folder' ? target : real;
  });
  const groups = groupBy(targets, (target) =>
    isWithin(project, target) ? project : projectOfStray(disk, target),
  );
  return Promise.all(
    [...groups].map(async ([folder, group]) => ({
      workspace: await openWorkspace(ports, store, folder),
      targets: group,
    })),
  );
}

async function openWorkspace(ports: Ports, store: FileStore, project: string): Promise<Workspace> {
  const workspace = await Workspace.open(ports, store, project);
  const [problem] = workspace.configuration.problems;
  if (problem) throw new UsageError(problem.error.message);
  return workspace;
}
