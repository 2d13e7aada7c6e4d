import path from 'node:path';
import { failure, type Failure } from '../../../shared/failure.ts';
import type { Files } from '../../catalog/files.ts';
import { foldersUpFrom } from '../../catalog/paths.ts';
import {
  installFolder,
  pluginsBelow,
  STAGING_PREFIX,
  type InstalledPlugin,
} from '../../catalog/plugin-registry.ts';
import { loadablePluginIn } from '../../catalog/plugin.ts';
import type { CommandContext } from '../commands/context.ts';
import { DiskCache } from '../disk-cache.ts';
import { runGit, type GitRequest, type GitResult } from '../git.ts';
import type { Workspace } from '../workspace.ts';
import { deactivate } from './activate.ts';
import { confirm } from './confirm.ts';
import { standingOf } from './hooks.ts';
import { counted, describeProblems, installedPlugins, rescan } from './installed.ts';
import { parseRemote } from './remote.ts';
import { done, type Done, type PluginRequest } from './request.ts';
import { surfaceOf } from './surface.ts';

type Outcome = Promise<Done | Failure>;

const TRANSFER_SECONDS = 15 * 60;
const PROGRESS_MILLISECONDS = 1000;

export async function install(context: CommandContext, given: string): Outcome {
  const { workspace, currentFolder } = context;
  const { disk, writer, environment } = workspace.ports;
  const remote = parseRemote(given, currentFolder, environment.home);
  if (!remote.ok) return remote;
  const label = remote.parts.join('/');
  const root = installFolder(environment);
  const destination = path.join(root, ...remote.parts);

  const refusal =
    obstacleTo(workspace, root, destination) ??
    (await writer.withScratchFolder(path.join(root, STAGING_PREFIX), async (scratch) => {
      const staged = path.join(scratch, path.basename(destination));
      const cloned = await transfer(context, `Installing ${label}`, {
        folder: scratch,
        command: ['clone', '--progress', '--single-branch', '--no-local'],
        names: [remote.url, staged],
      });
      if (!cloned.ok) return failure(cloned.error.code, `Nothing is installed. ${cloned.error.message}`);
      const fault = faultOf(new DiskCache(disk), staged);
      if (fault) return failure('invalid-plugin', `${label} is not installed. ${fault}`);
      return obstacleTo(workspace, root, destination) ?? (await writer.move(staged, destination));
    }));
  if (refusal) return refusal;

  await rescan(workspace);
  const plugins = installedPlugins(workspace);
  const plugin = plugins.find(({ folder }) => folder === disk.realPath(destination)) as InstalledPlugin;
  const namesake = plugins.find(
    (each) => each !== plugin && each.name === plugin.name && each.state !== 'invalid',
  );
  const next = {
    enabled: 'This workspace has it enabled.',
    shadowed: `It is shadowed by ${namesake?.source}.`,
    disabled: `${namesake ? `It shadows ${namesake.source}. ` : ''}Enable it with \`plugin enable ${plugin.name}\`.`,
    invalid: describeProblems(plugin),
  };
  return done(`Installed ${titleOf(plugin)} in ${plugin.source}. ${next[plugin.state]}`);
}

export async function update(context: CommandContext, plugin: InstalledPlugin): Outcome {
  const { workspace } = context;
  const { disk, processes } = workspace.ports;
  const { name, folder } = plugin;
  if (plugin.root.scope !== 'global') return notManaged(workspace, plugin, 'update');
  // Without this, Git would find a repository further up, such as that of the user's dotfiles.
  if (!disk.kindOf(path.join(folder, '.git')))
    return failure('unmanaged-plugin', `${plugin.source} is not a Git clone, so it cannot be updated.`);
  const git = (...command: [string, ...string[]]): Promise<GitResult> =>
    runGit(processes, { folder, command });
  const unchanged = ({ error }: Failure): Failure =>
    failure(error.code, `${name} is not updated. ${error.message}`);

  // Only the download can be cancelled, so that the files are never left half changed.
  const fetched = await transfer(context, `Updating ${name}`, { folder, command: ['fetch', '--progress'] });
  const news = fetched.ok ? await git('rev-list', '--count', 'HEAD..@{upstream}') : fetched;
  if (!news.ok) return unchanged(news);
  if (Number(news.stdout) === 0) return done(`${name} is up to date.`);
  const merged = await git('merge', '--ff-only', '--no-autostash', '--quiet', '@{upstream}');
  if (!merged.ok) return unchanged(merged);
  const fault = plugin.state !== 'invalid' && faultOf(new DiskCache(disk), folder);
  const undone = fault && (await git('reset', '--keep', 'ORIG_HEAD'));
  await rescan(workspace);
  if (undone)
    return undone.ok ? unchanged(failure('invalid-plugin', `The new version is broken. ${fault}`)) : undone;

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

function transfer(
  { workspace, ui, signal }: CommandContext,
  title: string,
  request: GitRequest,
): Promise<GitResult> {
  let reportedAt = Date.now();
  return ui.withProgress(title, (progress) =>
    runGit(workspace.ports.processes, {
      ...request,
      seconds: TRANSFER_SECONDS,
      signal: signal ? AbortSignal.any([signal, progress.signal]) : progress.signal,
      onProgress(line) {
        if (Date.now() - reportedAt < PROGRESS_MILLISECONDS) return;
        reportedAt = Date.now();
        progress.report(line);
      },
    }),
  );
}

function obstacleTo({ ports: { disk } }: Workspace, root: string, destination: string): Failure | undefined {
  const files = new DiskCache(disk);
  if (disk.kindOf(destination)) {
    const plugin = loadablePluginIn(files, destination);
    const hint = plugin ? ` Use \`plugin update ${plugin.name}\`.` : '';
    return failure('plugin-exists', `${destination} exists already.${hint}`);
  }
  // The search for plugins would not get past either.
  const barrier = foldersBetween(root, destination).find(
    (each) => disk.kindOf(each) === 'link' || loadablePluginIn(files, each),
  );
  return barrier
    ? failure('plugin-exists', `Nothing can be installed below ${barrier}, a link or a plugin.`)
    : undefined;
}

/** Why the folder is no usable plugin, if it is none. */
function faultOf(files: Files, folder: string): string | undefined {
  const plugin = loadablePluginIn(files, folder);
  if (plugin) return describeProblems(plugin) || undefined;
  const inner = pluginsBelow(files, folder, false).length;
  return inner > 0
    ? `It is a collection of ${counted(inner, 'plugin')}. Clone it, and add the clone to \`pluginRoots\` in your settings.`
    : 'It has no manifest, such as `.codex-plugin/plugin.json` or `.claude-plugin/plugin.json`.';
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

function notManaged(workspace: Workspace, { name, source }: InstalledPlugin, verb: string): Failure {
  const managed = installedPlugins(workspace).find(
    (each) => each.name === name && each.root.scope === 'global',
  );
  const hint = managed ? ` For the installed plugin of that name, give its folder: ${managed.source}` : '';
  return failure(
    'unmanaged-plugin',
    `${source} was not installed by skillwright, so ${verb} it yourself.${hint}`,
  );
}

/** From the innermost, and without either end. */
function foldersBetween(root: string, folder: string): string[] {
  return [...foldersUpFrom(folder, root)].slice(1, -1);
}

function titleOf({ name, version }: InstalledPlugin): string {
  return version ? `${name} ${version}` : name;
}
