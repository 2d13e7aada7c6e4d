import { failure, type Failure } from '../../../shared/failure.ts';
import type { Files } from '../../catalog/files.ts';
import { foldersUpFrom } from '../../catalog/paths.ts';
import { pluginsBelow, type InstalledPlugin } from '../../catalog/plugin-registry.ts';
import type { Progress } from '../../prepare/user-interface.ts';
import type { CommandContext } from '../commands/context.ts';
import { runGit, type GitRequest, type GitResult } from '../git.ts';
import type { Workspace } from '../workspace.ts';
import { describeProblems, installedPlugins } from './installed.ts';

const TRANSFER_SECONDS = 15 * 60;
const PROGRESS_MILLISECONDS = 1000;

/** Runs Git over the network, where the user can follow and cancel it. */
export function transfer(
  { workspace, signal }: CommandContext,
  progress: Progress,
  request: GitRequest,
): Promise<GitResult> {
  let reportedAt = Date.now();
  return runGit(workspace.ports.processes, {
    ...request,
    seconds: TRANSFER_SECONDS,
    signal: signal ? AbortSignal.any([signal, progress.signal]) : progress.signal,
    onProgress(line) {
      if (Date.now() - reportedAt < PROGRESS_MILLISECONDS) return;
      reportedAt = Date.now();
      progress.report(line);
    },
  });
}

/** Why the folder is no usable plugin and holds none, if that is so. */
export function faultOf(files: Files, folder: string): string | undefined {
  const plugins = pluginsBelow(files, folder, true);
  if (plugins.some(({ problems }) => problems.length === 0)) return undefined;
  return plugins[0]
    ? describeProblems(plugins[0])
    : 'It has no manifest, such as `.codex-plugin/plugin.json` or `.claude-plugin/plugin.json`.';
}

export function notManaged(workspace: Workspace, { name, source }: InstalledPlugin, verb: string): Failure {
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
export function foldersBetween(root: string, folder: string): string[] {
  return [...foldersUpFrom(folder, root)].slice(1, -1);
}
