import path from 'node:path';
import { failure, type Failure } from '../../../shared/failure.ts';
import type { InstalledPlugin } from '../../catalog/plugin-registry.ts';
import type { Progress } from '../../prepare/user-interface.ts';
import type { CommandContext } from '../commands/context.ts';
import { DiskCache } from '../disk-cache.ts';
import { runGit, type GitResult } from '../git.ts';
import { standingOf } from './hooks.ts';
import { installedPlugins, rescan } from './installed.ts';
import { faultOf, notManaged, transfer } from './managed.ts';
import { done, type Outcome } from './request.ts';
import { surfaceOf } from './surface.ts';

export async function update(context: CommandContext, plugin: InstalledPlugin): Outcome {
  const { workspace, ui } = context;
  const { name, folder } = plugin;
  if (plugin.root.scope !== 'global') return notManaged(workspace, plugin, 'update');
  // Without this, Git would find a repository further up, such as that of the user's dotfiles.
  if (!workspace.ports.disk.kindOf(path.join(folder, '.git')))
    return failure('unmanaged-plugin', `${plugin.source} is not a Git clone, so it cannot be updated.`);
  const result = await ui.withProgress(`Updating ${name}`, (progress) =>
    fastForward(context, plugin, progress),
  );
  await rescan(workspace);
  if (!result.ok) return failure(result.error.code, `${name} is not updated. ${result.error.message}`);
  if (!result.hasMoved) return done(`${name} is up to date.`);

  const now = installedPlugins(workspace).find((each) => each.folder === folder) ?? plugin;
  const sentences = [
    `Updated ${name}${now.version && now.version !== plugin.version ? ` to ${now.version}` : ''}.`,
  ];
  if (now.name !== name) sentences.push(`It is now called ${now.name}, and has to be enabled by that name.`);
  const standing =
    now.state === 'enabled' && standingOf(workspace, now, surfaceOf(workspace.savedSnapshot(), now));
  if (standing && standing.state === 'pending') sentences.push(standing.notice);
  return done(sentences.join(' '));
}

/** Only the download can be cancelled, so that the files are not left half changed. */
async function fastForward(
  context: CommandContext,
  { folder, state }: InstalledPlugin,
  progress: Progress,
): Promise<{ ok: true; hasMoved: boolean } | Failure> {
  const { disk, processes } = context.workspace.ports;
  const git = (...command: [string, ...string[]]): Promise<GitResult> =>
    runGit(processes, { folder, command });
  const fetched = await transfer(context, progress, { folder, command: ['fetch', '--progress'] });
  const news = fetched.ok ? await git('rev-list', '--count', 'HEAD..@{upstream}') : fetched;
  if (!news.ok) return news;
  if (Number(news.stdout) === 0) return { ok: true, hasMoved: false };
  const merged = await git('merge', '--ff-only', '--no-autostash', '--quiet', '@{upstream}');
  if (!merged.ok) return merged;
  const fault = state !== 'invalid' && faultOf(new DiskCache(disk), folder);
  if (!fault) return { ok: true, hasMoved: true };
  const undone = await git('reset', '--keep', 'ORIG_HEAD');
  return undone.ok ? failure('invalid-plugin', `The new version is broken. ${fault}`) : undone;
}
