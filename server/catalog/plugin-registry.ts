import path from 'node:path';
import type { Environment } from './environment.ts';
import { targetKindOf, type Files } from './files.ts';
import { compareCodePoints, foldersUpFrom, isWithin, relativePath } from './paths.ts';
import { loadablePluginIn, type Plugin } from './plugin.ts';
import { resolveSetting, type Root } from './roots.ts';
import { finish, walk } from './walk.ts';

export interface PluginSettings {
  readonly pluginRoots: readonly string[];
  /** The source that each enabled name is bound to. */
  readonly activations: ReadonlyMap<string, string>;
}

interface PluginRoot {
  readonly folder: string;
  /** Only a `global` plugin can be updated or removed. */
  readonly scope: 'local' | 'global' | 'configured';
}

/** A plugin below a plugin root. */
export interface InstalledPlugin extends Plugin {
  readonly root: PluginRoot;
  /** Its folder, written so that it holds in another checkout and another home. */
  readonly source: string;
  /** The installed repository that holds it, where that is not the plugin itself. */
  readonly collection?: { readonly folder: string; readonly source: string };
  readonly state: 'enabled' | 'disabled' | 'shadowed' | 'invalid';
}

/** A folder so named holds a plugin on its way in or out. */
export const STAGING_PREFIX = '.staging-';

const FAMILIES = ['.mevedel', '.agents'];

export function installFolder({ home }: Environment): string {
  return path.join(home, '.agents', 'plugins');
}

/** In the order of precedence, whether they exist or not. */
export function pluginRootsOf(project: string, { home }: Environment, given: PluginSettings): PluginRoot[] {
  const below = (top: string, scope: PluginRoot['scope']): PluginRoot[] =>
    FAMILIES.map((family) => ({ folder: path.join(top, family, 'plugins'), scope }));
  return [
    ...below(project, 'local'),
    ...below(home, 'global'),
    ...given.pluginRoots.map((each): PluginRoot => ({
      folder: resolveSetting(project, home, each),
      scope: 'configured',
    })),
  ];
}

/** In the order of precedence. One that is invalid shadows nothing. */
export function findPlugins(
  files: Files,
  project: string,
  environment: Environment,
  given: PluginSettings,
): InstalledPlugin[] {
  const home = files.realPath(environment.home) ?? environment.home;
  const found = new Map<string, InstalledPlugin>();
  const takenNames = new Set<string>();
  const stateOf = ({ name, problems }: Plugin, source: string): InstalledPlugin['state'] => {
    if (problems.length > 0) return 'invalid';
    if (takenNames.has(name)) return 'shadowed';
    takenNames.add(name);
    return given.activations.get(name) === source ? 'enabled' : 'disabled';
  };
  for (const { folder: named, scope } of pluginRootsOf(project, environment, given)) {
    const folder = targetKindOf(files, named) === 'folder' && files.realPath(named);
    if (!folder || (scope === 'local' && (project === home || !isWithin(project, folder)))) continue;
    for (const plugin of pluginsBelow(files, folder, scope === 'configured')) {
      if (found.has(plugin.folder)) continue;
      const source = sourceOf(plugin.folder, project, home);
      const clone = scope === 'global' ? cloneAbove(files, plugin.folder, folder) : undefined;
      found.set(plugin.folder, {
        ...plugin,
        root: { folder, scope },
        source,
        collection: clone ? { folder: clone, source: sourceOf(clone, project, home) } : undefined,
        state: stateOf(plugin, source),
      });
    }
  }
  return [...found.values()];
}

/** The search stops at a plugin. */
export function pluginsBelow(files: Files, top: string, mayBeOne: boolean): Plugin[] {
  const own = mayBeOne && loadablePluginIn(files, top);
  if (own) return [own];
  const plugins: Plugin[] = [];
  const shouldList = (folder: string): boolean => {
    if (path.basename(folder).startsWith(STAGING_PREFIX)) return false;
    const plugin = loadablePluginIn(files, folder);
    if (plugin) plugins.push(plugin);
    return !plugin;
  };
  finish(walk(files, top, undefined, { shouldList, visit() {} }));
  return plugins.sort((a, b) => compareCodePoints(a.folder, b.folder));
}

/** With no activation, it looks at no file. */
export function enabledPlugins(...given: Parameters<typeof findPlugins>): InstalledPlugin[] {
  if (given[3].activations.size === 0) return [];
  return findPlugins(...given).filter(({ state }) => state === 'enabled');
}

/** The plugin's skill folders that exist. */
export function skillRootsOf(files: Files, project: string, plugin: Plugin): Root[] {
  return plugin.skillFolders.flatMap((named): Root | [] => {
    const folder = files.kindOf(named) === 'folder' && files.realPath(named);
    if (!folder) return [];
    return { folder, origin: 'plugin', plugin, holdsCopies: false, isInProject: isWithin(project, folder) };
  });
}

/** A repository at the root or above it is the user's own, such as that of their dotfiles. */
function cloneAbove(files: Files, folder: string, root: string): string | undefined {
  const clone = [...foldersUpFrom(folder, root)]
    .slice(0, -1)
    .find((each) => files.kindOf(path.join(each, '.git')));
  return clone === folder ? undefined : clone;
}

function sourceOf(folder: string, project: string, home: string): string {
  if (project !== home && isWithin(project, folder)) return `./${relativePath(project, folder)}`;
  return isWithin(home, folder) ? `~/${relativePath(home, folder)}` : folder;
}
