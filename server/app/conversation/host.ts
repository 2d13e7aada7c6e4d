import { failure, type Failure } from '../../../shared/failure.ts';
import { relativePath } from '../../catalog/paths.ts';
import type { Engine } from '../../conversation/engine.ts';
import type { Host } from '../../conversation/host.ts';
import type { CommandContext } from '../commands/context.ts';
import { prepareCall, prepareSubmission } from '../commands/prepare.ts';
import { openRuntime, refreshSettings } from '../runtime.ts';
import { scriptHeaders } from '../script-headers.ts';
import type { Workspace } from '../workspace.ts';

export const NO_ENGINE: Failure = failure(
  'no-engine',
  'No engine is set. Add "engine" to your own settings, by default ~/.config/skillwright/config.json.',
);

const engines = new WeakMap<Workspace, { readonly settings: string; readonly engine: Engine }>();

/** The engine of the settings as they are saved now. */
export async function engineOf({ workspace, ui }: CommandContext): ReturnType<Host['engine']> {
  if (ui.isRestricted)
    return failure('restricted', 'Nothing is sent, as the editor does not trust this workspace.');
  await refreshSettings(workspace);
  const { problems, settings: all } = workspace.configuration;
  if (problems[0]) return problems[0];
  if (!all.engine) return NO_ENGINE;
  const settings = JSON.stringify(all.engine);
  const known = engines.get(workspace);
  const engine = known?.settings === settings ? known.engine : await workspace.ports.createEngine(all.engine);
  engines.set(workspace, { settings, engine });
  return { ok: true, engine };
}

/** `origin` is the workspace that the conversation began in. */
export function createHost(context: CommandContext, origin: Workspace): Host {
  const { workspace, ui } = context;
  return {
    ui,
    disk: workspace.ports.disk,
    engine: () => engineOf(context),
    vetAgent: (signal) => vetAgent({ ...context, signal }),
    runtime: (session, signal) => openRuntime({ workspace, ui, signal }, session),
    prepareSubmission: (submission, { signal, ...options }) =>
      prepareSubmission({ workspace, ui, signal }, submission, options),
    modelSnapshot: () => origin.savedSnapshot(),
    prepareCall: (call, { signal, ...options }) =>
      prepareCall({ workspace: origin, ui, signal }, call, options),
  };
}

async function vetAgent(context: CommandContext): Promise<Failure | undefined> {
  const { workspace } = context;
  const subjects = scriptHeaders(workspace);
  if (subjects.length === 0) return undefined;
  const { trust } = openRuntime(context);
  await trust.request(subjects, subjects);
  const untrusted = subjects.find((subject) => !trust.has(subject));
  if (!untrusted) return undefined;
  const file = relativePath(workspace.project, untrusted.path);
  return failure(
    'executable-frontmatter',
    `No agent is started: the header of ${file} is JavaScript, which some agents run (executable-frontmatter). Remove it, or review it with \`skillwright trust\`.`,
  );
}
