import path from 'node:path';
import { failure, type Failure } from '../../../shared/failure.ts';
import { isWithin } from '../../catalog/paths.ts';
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
  const { folder, collection } = plugin;
  const name = collection?.source ?? plugin.name;
  const inClone = (): InstalledPlugin[] =>
    installedPlugins(workspace).filter((each) => isWithin(collection?.folder ?? folder, each.folder));
  if (plugin.root.scope !== 'global') return notManaged(workspace, plugin, 'update');
  // Without this, Git would find a repository further up, such as that of the user's dotfiles.
  if (!collection && !workspace.ports.disk.kindOf(path.join(folder, '.git')))
    return failure('unmanaged-plugin', `${plugin.source} is not a Git clone, so it cannot be updated.`);
  const wasEnabled = inClone().filter(({ state }) => state === 'enabled');
  const result = await ui.withProgress(`Updating ${name}`, (progress) =>
    fastForward(context, plugin, progress),
  );
  await rescan(workspace);
  if (!result.ok) return failure(result.error.code, `${name} is not updated. ${result.error.message}`);
  if (!result.hasMoved) return done(`${name} is up to date.`);

  const changed = inClone();
  const now = (!collection && changed.find((each) => each.folder === folder)) || plugin;
  const sentences = [
    `Updated ${name}${now.version && now.version !== plugin.version ? ` to ${now.version}` : ''}.`,
  ];
  if (now.name !== plugin.name)
    sentences.push(`It is now called ${now.name}, and has to be enabled by that name.`);
  for (const each of wasEnabled) {
    const after = changed.find((other) => other.folder === each.folder);
    if (after?.state === 'enabled') {
      const standing = standingOf(workspace, after, surfaceOf(workspace.savedSnapshot(), after));
      if (standing.state === 'pending') sentences.push(standing.notice);
    } else if (after !== now) sentences.push(`${each.name} is no longer in use: see \`plugin list\`.`);
  }
  return done(sentences.join(' '));
}

/** Only the download can be cancelled, so that the files are not left half changed. */
async function fastForward(
  context: CommandContext,
  plugin: InstalledPlugin,
  progress: Progress,
): Promise<{ ok: true; hasMoved: boolean } | Failure> {
  const { disk, processes } = context.workspace.ports;
  const { folder } = plugin.collection ?? plugin;
  const git = (...command: [string, ...string[]]): Promise<GitResult> =>
    runGit(processes, { folder, command });
  const fetched = await transfer(context, progress, { folder, command: ['fetch', '--progress'] });
  const news = fetched.ok ? await git('rev-list', '--count', 'HEAD..@{upstream}') : fetched;
  if (!news.ok) return news;
  if (Number(news.stdout) === 0) return { ok: true, hasMoved: false };
  // Left to itself, Git writes over an ignored file, such as the user's own settings.
  const merged = await git(
    'merge',
    '--ff-only',
    '--no-overwrite-ignore',
    '--no-autostash',
    '--quiet',
    '@{upstream}',
  );
  if (!merged.ok) return merged;
  const fault = plugin.state !== 'invalid' && faultOf(new DiskCache(disk), folder);
  if (!fault) return { ok: true, hasMoved: true };
  const undone = await git('reset', '--keep', 'ORIG_HEAD');
  return undone.ok ? failure('invalid-plugin', `The new version is broken. ${fault}`) : undone;
}
