import path from 'node:path';
import { failure } from '../../../shared/failure.ts';
import { plural } from '../../../shared/plural.ts';
import { STAGING_PREFIX, type InstalledPlugin } from '../../catalog/plugin-registry.ts';
import type { CommandContext } from '../commands/context.ts';
import { runGit } from '../git.ts';
import type { Workspace } from '../workspace.ts';
import { deactivate } from './activate.ts';
import { confirm } from './confirm.ts';
import { rescan } from './installed.ts';
import { foldersBetween, notManaged } from './managed.ts';
import { asWord, done, type Outcome, type PluginRequest } from './request.ts';

/** `members` is given where the user named the plugin's whole collection. */
export async function remove(
  context: CommandContext,
  plugin: InstalledPlugin,
  request: PluginRequest,
  members?: readonly InstalledPlugin[],
): Outcome {
  const { workspace } = context;
  const { writer } = workspace.ports;
  const { root, collection } = plugin;
  if (root.scope !== 'global') return notManaged(workspace, plugin, 'delete');
  const { folder, source } = collection ?? plugin;
  if (collection && !members)
    return failure(
      'unmanaged-plugin',
      `${plugin.name} is part of a collection. Disable it, or delete the whole with \`plugin remove ${asWord(source)}\`.`,
    );
  if (!request.isConfirmed && !(await isPlainClone(workspace, folder))) {
    const message = `Delete ${source}? It holds work that installing it again would not bring back.`;
    const answer = await confirm(context, request, { message, choices: ['Delete'] });
    if (typeof answer === 'object') return answer;
  }
  for (const each of members ?? [plugin]) {
    const isActive = workspace.configuration.activations.get(each.name) === each.source;
    const refusal = isActive && (await deactivate(workspace, each.name));
    if (refusal) return refusal;
  }
  // Moved away first, so that nobody sees half a plugin.
  await writer.withScratchFolder(path.join(root.folder, STAGING_PREFIX), (scratch) =>
    writer.move(folder, path.join(scratch, 'removed')),
  );
  for (const parent of foldersBetween(root.folder, folder)) await writer.removeEmptyFolder(parent);
  await rescan(workspace);
  return done(`Removed ${members ? plural(members.length, 'plugin') : plugin.name} from ${source}.`);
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
  // `status` passes over a file that is marked assume-unchanged or skip-worktree.
  const marks = await runGit(processes, { folder, command: ['ls-files', '-v'] });
  return (
    marks.ok &&
    !/^[^H]/m.test(marks.stdout.trimEnd()) &&
    answers.every((answer) => answer.ok && answer.stdout === '')
  );
}
