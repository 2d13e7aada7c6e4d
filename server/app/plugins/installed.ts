import { failure, type Failure } from '../../../shared/failure.ts';
import { nearestName } from '../../catalog/nearest-name.ts';
import { findPlugins, pluginRootsOf, type InstalledPlugin } from '../../catalog/plugin-registry.ts';
import type { Plugin } from '../../catalog/plugin.ts';
import { resolveSetting } from '../../catalog/roots.ts';
import type { CommandContext } from '../commands/context.ts';
import { refreshSettings } from '../runtime.ts';
import type { Workspace } from '../workspace.ts';

export function installedPlugins({ store, project, ports, configuration }: Workspace): InstalledPlugin[] {
  return findPlugins(store.saved, project, ports.environment, configuration);
}

/** Takes in what has changed on disk, without waiting for the watcher. */
export async function rescan(workspace: Workspace): Promise<void> {
  await refreshSettings(workspace);
  const { store, project, ports, configuration } = workspace;
  for (const { folder } of pluginRootsOf(project, ports.environment, configuration)) {
    const real = ports.disk.realPath(folder);
    if (real !== undefined || store.saved.kindOf(folder)) store.refreshWritten(folder);
    if (real !== undefined && real !== folder) store.refresh([real]);
  }
}

/** The plugins of the collection whose folder this is. */
export function membersOf(context: CommandContext, subject: string): InstalledPlugin[] {
  const folder = folderNamedBy(context, subject);
  return installedPlugins(context.workspace).filter(({ collection }) => collection?.folder === folder);
}

function folderNamedBy({ workspace, currentFolder }: CommandContext, subject: string): string | false {
  const { disk, environment } = workspace.ports;
  if (!/[/\\]/.test(subject)) return false;
  return disk.realPath(resolveSetting(currentFolder, environment.home, subject)) ?? false;
}

/** A name means the plugin that wins it. A folder can also mean one that is shadowed or invalid. */
export function selectPlugin(
  context: CommandContext,
  subject: string,
): { ok: true; plugin: InstalledPlugin } | Failure {
  const plugins = installedPlugins(context.workspace);
  const named = plugins.filter(({ name }) => name === subject);
  const folder = folderNamedBy(context, subject);
  const plugin =
    named.find(({ state }) => state !== 'invalid') ??
    named[0] ??
    plugins.find((each) => each.source === subject || each.folder === folder);
  if (plugin) return { ok: true, plugin };
  const nearest = nearestName(
    subject,
    plugins.map(({ name }) => name),
  );
  const hint = nearest ? `Did you mean \`${nearest}\`?` : '`plugin list` shows those that are installed.';
  return failure('unknown-plugin', `No plugin is called \`${subject}\`. ${hint}`);
}

/** The plugin that has this one's name. */
export function winnerOver(workspace: Workspace, plugin: Plugin): InstalledPlugin | undefined {
  return installedPlugins(workspace).find(({ name, state }) => name === plugin.name && state !== 'invalid');
}

export function describeProblems({ problems }: Plugin): string {
  return problems.map(({ message }) => `${message}.`).join(' ');
}
