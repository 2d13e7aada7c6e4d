import path from 'node:path';
import { hookFilesIn } from '../catalog/hook-files.ts';
import { foldersUpFrom } from '../catalog/paths.ts';
import type { Permissions } from '../permissions/decide.ts';
import type { Processes } from '../prepare/processes.ts';
import type { Runtime, SessionFacts } from '../prepare/runtime.ts';
import { parseToolRule } from '../syntax/tool-rules.ts';
import type { CommandContext } from './commands/context.ts';
import { configurationPaths } from './configuration.ts';
import { openPluginHooks } from './plugins/hooks.ts';
import type { Disk } from './ports.ts';
import { openTrust } from './trust.ts';
import type { Workspace } from './workspace.ts';

/** For one preparation or turn. It sees the files and the trust of the moment when it is opened. */
export function openRuntime(
  { workspace, ui, signal }: Pick<CommandContext, 'workspace' | 'ui' | 'signal'>,
  session: SessionFacts = {},
): Runtime {
  const snapshot = workspace.savedSnapshot();
  return {
    snapshot,
    ui,
    processes: withoutEngineKey(workspace),
    permissions: userPermissions(workspace),
    trust: openTrust(workspace, snapshot, ui, signal),
    plugins: openPluginHooks(workspace, snapshot),
    session,
    signal,
  };
}

/** The watcher may lag behind a save, and a deny rule or a hook must hold from then on. */
export async function refreshSettings(workspace: Workspace): Promise<void> {
  const { project, ports, store } = workspace;
  const { environment, disk } = ports;
  const files = [
    ...Object.values(configurationPaths(project, environment)),
    ...[environment.home, project].flatMap(hookFilesIn),
  ];
  for (const file of files) if (store.saved.kindOf(file) || disk.kindOf(file)) store.refreshWritten(file);
  await workspace.reloadConfiguration();
}

/** The user's deny rules. Add a request's grants to it. */
export function userPermissions({ project, ports, configuration }: Workspace): Permissions {
  return {
    deny: (configuration.settings.deny ?? []).flatMap((rule) => parseToolRule(rule) ?? []),
    grants: [],
    project,
    home: ports.environment.home,
    realPath: (target) => realPathOf(ports.disk, target),
  };
}

function realPathOf(disk: Disk, target: string): string | undefined {
  for (const each of foldersUpFrom(target)) {
    const real = disk.realPath(each);
    if (real !== undefined) return path.join(real, target.slice(each.length));
    if (disk.kindOf(each) === 'link') return undefined;
  }
  return target;
}

function withoutEngineKey({ ports: { processes }, configuration }: Workspace): Processes {
  const { engine } = configuration.settings;
  const key = engine?.type === 'openai' ? engine.apiKeyEnv : undefined;
  if (key === undefined) return processes;
  return {
    run: (request) => processes.run({ ...request, variables: { ...request.variables, [key]: undefined } }),
  };
}
