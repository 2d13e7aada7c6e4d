import type { SlashInput } from '../../../shared/commands/command.ts';
import { OPENAI_EFFORTS } from '../../../shared/engine-settings.ts';
import type { Failure } from '../../../shared/failure.ts';
import type { Engine, ModelOffer, ModelPolicy } from '../../conversation/engine.ts';
import type { Completion } from '../../ide/completion/completions.ts';
import { applyWorkload } from '../../plan/policy.ts';
import type { Report } from '../../syntax/report.ts';
import type { CommandContext } from '../commands/context.ts';
import { usageFailure, wordsOf } from '../commands/slash.ts';
import type { Workspace } from '../workspace.ts';
import { deskOf } from './desk.ts';
import { createHost, engineOf } from './host.ts';
import { DEFAULT_MODEL, modelReport } from './model-report.ts';
import { accepted, type Accepted } from './submit.ts';

/** What an engine last offered, by the model that was chosen. Asking an agent takes seconds. */
const remembered = new WeakMap<Workspace, { settings: string; offers: Map<string, ModelOffer> }>();

export async function model(
  context: CommandContext,
  input: SlashInput,
): Promise<(Accepted & ModelPolicy) | Failure> {
  const { workspace, ui } = context;
  const [name, effort, ...rest] = wordsOf(input);
  if (rest.length > 0) return usageFailure('model');
  const found = await engineOf(context);
  if (!found.ok) return found;
  const { engine } = found;
  if (name === undefined) return showModels(context, engine);

  const named = name === DEFAULT_MODEL ? undefined : name;
  const wanted = applyWorkload(workspace.configuration.settings, '', { model: named, effort });
  // The way back must be open when the engine cannot be reached.
  const offer = (wanted.model ?? wanted.effort) ? await askEngine(context, engine, wanted) : undefined;
  if (offer && !offer.ok) return offer;
  const seat = await deskOf(workspace).seat(context);
  if (!seat.ok) return seat;
  const chosen = {
    model: wanted.model && offer?.chosen.model,
    effort: wanted.effort && offer?.chosen.effort,
  };
  const refusal = await seat.conversation.prefer({ ...chosen, engine: engine.id });
  if (refusal) return refusal;
  const isUnlisted = chosen.model && offer?.models.length && !offer.models.includes(chosen.model);
  const said = `The model is ${chosen.model ?? "the engine's default"}${chosen.effort ? `, with effort ${chosen.effort}` : ''}.`;
  if (isUnlisted) ui.tell(`${said} The engine does not list it, and may refuse it.`, 'warning');
  else ui.tell(said);
  return { ...accepted(seat.conversation), ...chosen };
}

/** From the settings, and from what the engine has offered since this process started. */
export function modelCandidates(workspace: Workspace, before: readonly string[]): Completion[] {
  const { engine, tiers = {}, workloads = {} } = workspace.configuration.settings;
  const offers = offersIn(workspace);
  const [name, ...rest] = before;
  if (name !== undefined) {
    const efforts = rest.length === 0 ? offers.get(tiers[name]?.model ?? name)?.efforts : [];
    const known = efforts ?? (engine?.type === 'openai' ? OPENAI_EFFORTS : []);
    return known.map((label) => ({ label, kind: 'value', detail: 'effort' }));
  }
  const models = [
    ...(engine?.type === 'openai' ? [engine.model] : []),
    ...[...offers.values()].flatMap((offer) => offer.models),
    ...[...Object.values(tiers), ...Object.values(workloads)].flatMap((each) => each.model ?? []),
  ];
  const details = new Map([
    [DEFAULT_MODEL, "the engine's own choice"],
    ...models.map((each) => [each, 'model'] as const),
    ...Object.entries(tiers).map(([tier, meant]) => [tier, `tier: ${meant.model}`] as const),
  ]);
  return [...details].map(([label, detail]) => ({ label, kind: 'value', detail }));
}

async function showModels(context: CommandContext, engine: Engine): Promise<{ ok: true } | Failure> {
  const { workspace, ui } = context;
  const desk = deskOf(workspace);
  const refusal = await desk.reopen(context);
  if (refusal) return refusal;
  const preferred = (): ModelPolicy => desk.conversation?.preferencesFor(engine) ?? {};
  const first = await askEngine(context, engine, { model: preferred().model });
  if (!first.ok) return first;
  const make = (): Report => {
    const offer = offersIn(workspace).get(preferred().model ?? DEFAULT_MODEL) ?? { ...first, efforts: [] };
    const { tiers = {} } = workspace.configuration.settings;
    return { ...modelReport({ preferred: preferred(), offer, tiers }), refresh: make };
  };
  await ui.showReport(make());
  return { ok: true };
}

/** In a session of its own, so that a running turn is left alone. */
export function askEngine(
  context: CommandContext,
  engine: Engine,
  policy: ModelPolicy,
): Promise<ModelOffer | Failure> {
  const { workspace, ui } = context;
  return ui.withProgress('Asking for the models', async ({ signal }) => {
    const refusal = engine.isAgent ? await createHost(context, workspace).vetAgent(signal) : undefined;
    const opened =
      refusal ?? (await engine.open({ folder: workspace.project, instructions: '', tools: [], signal }));
    if (!opened.ok) return opened;
    const offer = await opened.session.offer(policy, signal).finally(() => opened.session.close());
    if (!offer.ok) return offer;
    const offers = offersIn(workspace);
    if (policy.model === undefined && policy.agentMode === undefined) offers.set(DEFAULT_MODEL, offer);
    if (offer.chosen.model !== undefined) offers.set(offer.chosen.model, offer);
    return offer;
  });
}

function offersIn(workspace: Workspace): Map<string, ModelOffer> {
  const settings = JSON.stringify(workspace.configuration.settings.engine ?? null);
  const known = remembered.get(workspace);
  const offers = known?.settings === settings ? known.offers : new Map<string, ModelOffer>();
  remembered.set(workspace, { settings, offers });
  return offers;
}
