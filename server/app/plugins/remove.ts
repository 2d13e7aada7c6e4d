import path from 'node:path';
import { STAGING_PREFIX, type InstalledPlugin } from '../../catalog/plugin-registry.ts';
import type { CommandContext } from '../commands/context.ts';
import { runGit } from '../git.ts';
import type { Workspace } from '../workspace.ts';
import { deactivate } from './activate.ts';
import { confirm } from './confirm.ts';
import { rescan } from './installed.ts';
import { foldersBetween, notManaged } from './managed.ts';
import { done, type Outcome, type PluginRequest } from './request.ts';

export async function remove(
  context: CommandContext,
  plugin: InstalledPlugin,
  request: PluginRequest,
): Outcome {
  const { workspace } = context;
  const { writer } = workspace.ports;
  const { name, folder, source, root } = plugin;
  if (root.scope !== 'global') return notManaged(workspace, plugin, 'delete');
  if (!request.isConfirmed && !(await isPlainClone(workspace, folder))) {
    const message = `Delete ${source}? It holds work that installing it again would not bring back.`;
    const answer = await confirm(context, request, { message, choices: ['Delete'] });
    if (typeof answer === 'object') return answer;
  }
  const refusal =
    workspace.configuration.activations.get(name) === source && (await deactivate(workspace, name));
  if (refusal) return refusal;
  // Moved away first, so that nobody sees half a plugin.
  await writer.withScratchFolder(path.join(root.folder, STAGING_PREFIX), (scratch) =>
    writer.move(folder, path.join(scratch, 'removed')),
  );
  for (const parent of foldersBetween(root.folder, folder)) await writer.removeEmptyFolder(parent);
  await rescan(workspace);
  return done(`Removed ${name} from ${source}.`);
}

async function isPlainClone({ ports: { disk, processes } }: Workspace, folder: string): Promise<boolean> {
  if (disk.kindOf(path.join(folder, '.git')) !== 'folder') return false;
  const answers = await Promise.all([
    runGit(processes, {
      folder,
      command: ['status', '--porcelain', '--ignored', '--untracked-files=normal'],
    }),
    runGit(processes, { folder, command: ['rev-list', '--max-count=1', '--all', '--not', '--remotes'] }),
  ]);
  return answers.every((answer) => answer.ok && answer.stdout === '');
}
