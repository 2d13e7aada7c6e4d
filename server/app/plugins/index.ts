import type { SlashInput } from '../../../shared/commands/command.ts';
import { failure, type Failure } from '../../../shared/failure.ts';
import { plural } from '../../../shared/plural.ts';
import { RESTRICTED } from '../../prepare/runtime.ts';
import { splitArguments } from '../../syntax/arguments.ts';
import type { CommandContext } from '../commands/context.ts';
import { disable, enable, setHooks } from './activate.ts';
import { install } from './install.ts';
import { membersOf, rescan, selectPlugin } from './installed.ts';
import { listPlugins, type ListedPlugin } from './list.ts';
import { remove } from './remove.ts';
import { cockpit, detailReport } from './report.ts';
import { done, parseRequest, type Done, type PluginRequest } from './request.ts';
import { fingerprintOf, surfaceOf } from './surface.ts';
import { update } from './update.ts';

type Outcome = Promise<Done | { ok: true; plugins: readonly ListedPlugin[] } | Failure>;

export function plugin(context: CommandContext, { arguments: given = '' }: SlashInput): Outcome {
  return managePlugins(context, splitArguments(given));
}

/** `words` are those after `/plugin`. */
export async function managePlugins(context: CommandContext, words: readonly string[]): Outcome {
  const { workspace, ui } = context;
  const request = parseRequest(words);
  if (!request.ok) return request;
  const { verb, withHooks } = request;
  const isHarmless = ['list', 'show', 'reload', 'disable'].includes(verb) || (verb === 'hooks' && !withHooks);
  if (ui.isRestricted && !isHarmless)
    return failure('restricted', `Plugins stay as they are while ${RESTRICTED}.`);
  await rescan(workspace);
  const result = workspace.configuration.problems[0] ?? (await carryOut(context, request));
  if ('message' in result) ui.tell(result.message);
  return result;
}

async function carryOut(context: CommandContext, request: PluginRequest): Outcome {
  const { workspace, ui } = context;
  const { verb, subject } = request;
  if (verb === 'install') return install(context, subject);
  if (verb === 'disable') return disable(context, subject);
  if (verb === 'reload')
    return done(`Reloaded: ${plural(workspace.savedSnapshot().plugins().length, 'plugin')} enabled.`);
  if (verb === 'list') {
    const plugins = listPlugins(workspace);
    await ui.showReport(cockpit(workspace, plugins));
    return { ok: true, plugins };
  }
  const members = membersOf(context, subject);
  if (members[0] && verb === 'update') return update(context, members[0]);
  if (members[0] && verb === 'remove') return remove(context, members[0], request, members);
  const found = selectPlugin(context, subject);
  if (!found.ok) return found;
  if (verb !== 'show')
    return { enable, update, remove, hooks: setHooks }[verb](context, found.plugin, request);
  const surface = surfaceOf(workspace.savedSnapshot(), found.plugin);
  const fingerprint = fingerprintOf(workspace.ports.disk, found.plugin, surface);
  await ui.showReport(detailReport(workspace, found.plugin, surface, fingerprint));
  return { ok: true, plugins: listPlugins(workspace).filter(({ source }) => source === found.plugin.source) };
}
