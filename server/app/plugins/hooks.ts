import path from 'node:path';
import { isWithin } from '../../catalog/paths.ts';
import type { Plugin } from '../../catalog/plugin.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import type { HookLayer, PluginHooks } from '../../prepare/hooks/layers.ts';
import { lazy, memoize } from '../../syntax/memo.ts';
import { cameWithProject, projectStateFolder, projectStatePath } from '../project-state.ts';
import type { Workspace } from '../workspace.ts';
import { HOOKS_OFF, readConsent } from './consent.ts';
import { fingerprintOf, surfaceOf, type Fingerprint, type Surface } from './surface.ts';

export type HookStanding =
  | { readonly state: 'none' | 'off' }
  | { readonly state: 'pending'; readonly notice: string }
  | { readonly state: 'on'; readonly fingerprint: Fingerprint };

/** Whether the hooks of an enabled plugin may run, as the disk is now. */
export function standingOf(workspace: Workspace, plugin: Plugin, surface: Surface): HookStanding {
  if (surface.handlers.length === 0) return { state: 'none' };
  const pending = (reason: string): HookStanding => ({
    state: 'pending',
    notice: `The hooks of the plugin ${plugin.name} are withheld: ${reason}`,
  });
  const consent = readConsent(workspace, plugin);
  if (!consent.ok) return pending(consent.error.message);
  if (consent.value.hooks === HOOKS_OFF) return { state: 'off' };
  const review = `Review them with \`/plugin hooks ${plugin.name} on\`.`;
  if (consent.value.hooks === undefined) return pending(`they need your consent. ${review}`);
  const fingerprint = fingerprintOf(workspace.ports.disk, plugin, surface);
  return fingerprint.hash === consent.value.hooks
    ? { state: 'on', fingerprint }
    : pending(`they have changed, and need your consent again. ${review}`);
}

export function dataFolderOf({ project }: Workspace, { name }: Plugin): string {
  return path.join(projectStatePath(project), 'plugin-data', name);
}

/** Nothing is read until a hook is looked for. */
export function openPluginHooks(workspace: Workspace, snapshot: Snapshot): PluginHooks {
  const judge = memoize((plugin: Plugin) => {
    const surface = surfaceOf(snapshot, plugin);
    return { surface, standing: standingOf(workspace, plugin, surface) };
  });
  const layers = lazy(() =>
    snapshot.plugins().flatMap((plugin): HookLayer | [] => {
      const { surface, standing } = judge(plugin);
      const { hooks, problems, path: file } = surface.own;
      const empty = { path: file, folder: plugin.folder, hooks: [], problems: [] };
      if (standing.state === 'pending') return { ...empty, withheld: standing.notice };
      const broken = standing.state !== 'off' && problems.find(({ keys }) => keys.length === 0);
      if (broken) return { ...empty, withheld: `The hooks in ${file} are left out: ${broken.message}.` };
      if (standing.state !== 'on' || hooks.length === 0) return [];
      const subject = isWithin(snapshot.project, plugin.folder)
        ? { path: file, ...standing.fingerprint, hooks, injections: [], grants: [] }
        : undefined;
      return { ...empty, hooks, subject, ...launchOf(workspace, plugin, surface) };
    }),
  );
  return {
    get layers() {
      return layers();
    },
    consentFor(skill) {
      const plugin = snapshot.catalog.bySource(skill.source)?.root.plugin;
      if (!plugin) return undefined;
      const { surface, standing } = judge(plugin);
      const isCovered = surface.skills.some(
        ({ source, text }) => source === skill.source && text === skill.text,
      );
      return standing.state === 'on' && isCovered ? launchOf(workspace, plugin, surface) : undefined;
    },
  };
}

function launchOf(
  workspace: Workspace,
  plugin: Plugin,
  surface: Surface,
): Pick<HookLayer, 'variables' | 'beforeRun'> {
  const data = dataFolderOf(workspace, plugin);
  const variables = ['', 'CLAUDE_', 'MEVEDEL_'].flatMap((prefix) => [
    [`${prefix}PLUGIN_ROOT`, plugin.folder],
    [`${prefix}PLUGIN_DATA`, data],
  ]);
  const isShipped = lazy(() => cameWithProject(workspace, data));
  return {
    variables: Object.fromEntries(variables),
    async beforeRun() {
      // A turn may outlast an update.
      if (standingOf(workspace, plugin, surface).state !== 'on')
        throw new Error(`the hooks of the plugin ${plugin.name} no longer have your consent`);
      // Hooks keep programs there, such as the packages that they have installed.
      if (await isShipped())
        throw new Error(`its data folder, ${data}, is tracked by Git or reached through a link`);
      if (workspace.ports.disk.kindOf(data)) return;
      await projectStateFolder(workspace);
      await workspace.ports.writer.makeFolder(data);
    },
  };
}
