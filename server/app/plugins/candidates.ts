import { PLUGIN_VERBS } from '../../../shared/plugin-verbs.ts';
import type { InstalledPlugin } from '../../catalog/plugin-registry.ts';
import { wordCompletions, type Completion } from '../../ide/completion/completions.ts';
import type { Workspace } from '../workspace.ts';
import { installedPlugins } from './installed.ts';

const isEnabled = ({ state }: InstalledPlugin): boolean => state === 'enabled';
const isUsable = ({ state }: InstalledPlugin): boolean => state === 'enabled' || state === 'disabled';
const isManaged = ({ root }: InstalledPlugin): boolean => root.scope === 'global';

/** The plugins that each action can be given. */
const SUBJECTS = new Map([
  ['show', isUsable],
  ['enable', isUsable],
  ['disable', isEnabled],
  ['hooks', isEnabled],
  ['update', isManaged],
  ['remove', isManaged],
  ['uninstall', isManaged],
]);

export function pluginCandidates(workspace: Workspace, [verb, ...rest]: readonly string[]): Completion[] {
  if (verb === undefined)
    return wordCompletions(
      Object.fromEntries(Object.entries(PLUGIN_VERBS).map(([name, { summary }]) => [name, summary])),
    );
  const isSwitchFirst = verb === 'hooks' && /^(?:on|off|enable|disable)$/.test(rest[0] ?? '');
  if (verb === 'hooks' && rest.length === 1 && !isSwitchFirst)
    return wordCompletions({ on: 'review its hooks, and allow them', off: 'stop its hooks' });
  const fits = SUBJECTS.get(verb);
  if (!fits || rest.length > (isSwitchFirst ? 1 : 0)) return [];
  const plugins = installedPlugins(workspace).filter(fits).reverse();
  return wordCompletions(Object.fromEntries(plugins.map(({ name, state }) => [name, state])));
}
