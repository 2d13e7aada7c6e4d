import { failure, type Failure } from '../../../shared/failure.ts';
import { plural } from '../../../shared/plural.ts';
import type { InstalledPlugin } from '../../catalog/plugin-registry.ts';
import type { CommandContext } from '../commands/context.ts';
import { configurationPaths } from '../configuration.ts';
import { updateStored } from '../stored-json.ts';
import type { Workspace } from '../workspace.ts';
import { activationFile, withEntry } from './activations.ts';
import { confirm } from './confirm.ts';
import { HOOKS_OFF, readConsent, recordConsent } from './consent.ts';
import { standingOf } from './hooks.ts';
import { describeProblems, selectPlugin, winnerOver } from './installed.ts';
import { detailReport } from './report.ts';
import { done, type Outcome, type PluginRequest } from './request.ts';
import { fingerprintOf, surfaceOf } from './surface.ts';

const WITH_HOOKS = 'Enable with hooks';
const WITHOUT_HOOKS = 'Enable without hooks';

export async function enable(
  context: CommandContext,
  plugin: InstalledPlugin,
  request: PluginRequest,
): Outcome {
  const { workspace } = context;
  const { name, source, state } = plugin;
  if (state === 'invalid')
    return failure('invalid-plugin', `${source} cannot be enabled. ${describeProblems(plugin)}`);
  if (state === 'shadowed')
    return failure('shadowed-plugin', `${source} is shadowed by ${winnerOver(workspace, plugin)?.source}.`);
  const recorded = readConsent(workspace, plugin);
  if (!recorded.ok) return recorded;

  const surface = surfaceOf(workspace.savedSnapshot(), plugin);
  const fingerprint = fingerprintOf(workspace.ports.disk, plugin, surface);
  const hooks = surface.handlers.length;
  const offersHooks = hooks > 0 && request.withHooks;
  const bound = workspace.configuration.activations.get(name) ?? source;
  const needsAnswer = bound !== source || (offersHooks && recorded.value.hooks !== fingerprint.hash);
  const what = bound === source ? name : `${name} from ${source}, in place of ${bound}`;
  const answer =
    needsAnswer &&
    (await confirm(context, request, {
      message: `Enable the plugin ${what}?${offersHooks ? ` It has ${plural(hooks, 'hook')}.` : ''}`,
      choices: offersHooks ? [WITHOUT_HOOKS, WITH_HOOKS] : ['Enable'],
      details: detailReport(workspace, plugin, surface, fingerprint),
    }));
  if (typeof answer === 'object') return answer;

  const withHooks = request.withHooks && answer !== WITHOUT_HOOKS;
  const consent = withHooks ? (offersHooks ? fingerprint.hash : undefined) : HOOKS_OFF;
  const refusal =
    (await recordConsent(workspace, plugin, { hooks: consent, isEnabled: true })) ??
    (await bind(workspace, name, source));
  const parts = [plural(surface.skills.length, 'skill')];
  if (hooks > 0) parts.push(`${plural(hooks, 'hook')}${withHooks ? '' : ' (off)'}`);
  const isEmpty = surface.skills.length + hooks === 0;
  const note = isEmpty ? " A plugin's agents, commands, apps and MCP servers are not loaded." : '';
  return refusal ?? done(`Enabled ${name} in this workspace: ${parts.join(', ')}.${note}`);
}

/** It also serves a name whose plugin is gone. */
export async function disable(context: CommandContext, subject: string): Outcome {
  const { workspace } = context;
  const { activations } = workspace.configuration;
  const found = activations.has(subject) ? undefined : selectPlugin(context, subject);
  if (found && !found.ok) return found;
  const name = found?.plugin.name ?? subject;
  if (!activations.has(name)) return done(`${name} is not enabled in this workspace.`);
  return (await deactivate(workspace, name)) ?? done(`Disabled ${name} in this workspace.`);
}

/** Consent goes too, or a repository could bring the hooks back by shipping the activation. */
export async function deactivate(workspace: Workspace, name: string): Promise<Failure | undefined> {
  return (
    (await bind(workspace, name, undefined)) ?? recordConsent(workspace, { name, folder: '' }, undefined)
  );
}

export async function setHooks(
  context: CommandContext,
  plugin: InstalledPlugin,
  request: PluginRequest,
): Outcome {
  const { workspace } = context;
  const { name } = plugin;
  if (plugin.state !== 'enabled')
    return failure(
      'plugin-disabled',
      `${name} is not enabled in this workspace. Use \`plugin enable ${name}\`.`,
    );
  if (!request.withHooks)
    return (
      (await recordConsent(workspace, plugin, { hooks: HOOKS_OFF })) ?? done(`The hooks of ${name} are off.`)
    );

  const surface = surfaceOf(workspace.savedSnapshot(), plugin);
  const { state } = standingOf(workspace, plugin, surface);
  if (state === 'none') return done(`${name} has no hooks.`);
  const fingerprint = fingerprintOf(workspace.ports.disk, plugin, surface);
  const answer =
    state !== 'on' &&
    (await confirm(context, request, {
      message: `Allow the plugin ${name} to run ${plural(surface.handlers.length, 'hook')}?`,
      choices: ['Allow'],
      details: detailReport(workspace, plugin, surface, fingerprint),
    }));
  if (typeof answer === 'object') return answer;
  return (
    (await recordConsent(workspace, plugin, { hooks: fingerprint.hash })) ??
    done(`The hooks of ${name} are on.`)
  );
}

async function bind(
  workspace: Workspace,
  name: string,
  source: string | undefined,
): Promise<Failure | undefined> {
  const { project, ports, store } = workspace;
  const file = configurationPaths(project, ports.environment).plugins;
  const refusal = await updateStored(ports.writer, file, activationFile, (current) => ({
    version: 1 as const,
    enabled: withEntry(current?.enabled, name, source),
  }));
  store.refreshWritten(file);
  await workspace.reloadConfiguration();
  return refusal;
}
