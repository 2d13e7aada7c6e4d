import type { InstalledPlugin } from '../../catalog/plugin-registry.ts';
import type { Workspace } from '../workspace.ts';
import { standingOf, type HookStanding } from './hooks.ts';
import { installedPlugins } from './installed.ts';
import { surfaceOf } from './surface.ts';

export interface ListedPlugin {
  readonly name: string;
  readonly version?: string;
  readonly description?: string;
  readonly source: string;
  /** Its absolute path. */
  readonly manifest?: string;
  /** `missing`: the name is enabled, and no plugin has it. */
  readonly state: InstalledPlugin['state'] | 'missing';
  readonly managed: boolean;
  /** The installed repository that it is a part of. */
  readonly collection?: string;
  /** Their visible names. */
  readonly skills: readonly string[];
  /** `off` also while the plugin is not enabled. */
  readonly hooks: HookStanding['state'];
  readonly shadowedBy?: string;
  /** Given where the name is enabled for another folder. */
  readonly enabledFor?: string;
  readonly problems: readonly string[];
}

export function listPlugins(workspace: Workspace): ListedPlugin[] {
  const { activations } = workspace.configuration;
  const snapshot = workspace.savedSnapshot();
  const plugins = installedPlugins(workspace);
  const winners = new Map(
    plugins
      .filter(({ state }) => state === 'enabled' || state === 'disabled')
      .map((each) => [each.name, each]),
  );
  const listed = plugins.map((plugin): ListedPlugin => {
    const { name, version, description, source, state } = plugin;
    const surface = surfaceOf(snapshot, plugin);
    const isDormant = state !== 'enabled' && surface.handlers.length > 0;
    return {
      name,
      version,
      description,
      source,
      manifest: plugin.manifest.path,
      state,
      managed: plugin.root.scope === 'global',
      collection: plugin.collection?.source,
      skills: [...new Set(surface.skills.map(({ rawName }) => `${name}:${rawName}`))],
      hooks: isDormant ? 'off' : standingOf(workspace, plugin, surface).state,
      shadowedBy: state === 'shadowed' ? winners.get(name)?.source : undefined,
      enabledFor: state === 'disabled' ? activations.get(name) : undefined,
      problems: [...plugin.problems, ...surface.own.problems].map(({ message }) => message),
    };
  });
  const missing = [...activations]
    .filter(([name]) => !plugins.some((plugin) => plugin.name === name))
    .map(([name, source]): ListedPlugin => ({
      name,
      source,
      state: 'missing',
      managed: false,
      skills: [],
      hooks: 'none',
      problems: [],
    }));
  return [...listed, ...missing].sort((a, b) => a.name.localeCompare(b.name, 'en'));
}
