import type { CommandInput } from '../../../shared/commands/table.ts';
import type { Failure } from '../../../shared/failure.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { warningsAbout } from '../../plan/doubts.ts';
import { describeUnavailability } from '../../plan/mentions.ts';
import type { Plan } from '../../plan/plan.ts';
import { planCall, planSubmission, type SkillCall, type Submission } from '../../plan/planner.ts';
import { preparePlan, type Contribution, type Prepared } from '../../prepare/prepare.ts';
import { basisOf } from '../../prepare/preview.ts';
import type { SessionFacts } from '../../prepare/runtime.ts';
import { openRuntime, refreshSettings } from '../runtime.ts';
import type { Workspace } from '../workspace.ts';
import type { CommandContext } from './context.ts';
import { promptOf } from './submission.ts';

type Context = Pick<CommandContext, 'workspace' | 'ui' | 'signal'>;

export interface PrepareOptions {
  readonly session?: SessionFacts;
  /** It is only to be looked at, and is kept for the Send that follows. */
  readonly isPreview?: boolean;
  /** Sees the plan before anything runs, and may refuse it. */
  readonly vet?: (plan: Plan) => Failure | undefined | Promise<Failure | undefined>;
}

export interface PreparedSummary extends Pick<Prepared, 'ok' | 'prompt' | 'messages' | 'warnings'> {
  readonly contributions: readonly Pick<Contribution, 'name' | 'role' | 'arguments' | 'body' | 'address'>[];
}

export async function prepare(
  context: CommandContext,
  input: CommandInput<'prepare'>,
): Promise<PreparedSummary | Failure> {
  const found = await promptOf(context, input);
  const prepared = found.ok ? await prepareSubmission(context, found.submission, { isPreview: true }) : found;
  return prepared.ok ? summarisePrepared(prepared) : prepared;
}

export function prepareSubmission(
  context: Context,
  submission: Submission,
  options: PrepareOptions = {},
): Promise<Prepared | Failure> {
  return planAndPrepare(
    context,
    (snapshot) => planSubmission(snapshot, submission, options.session?.id),
    options,
  );
}

export function prepareCall(
  context: Context,
  call: SkillCall,
  options: PrepareOptions = {},
): Promise<Prepared | Failure> {
  return planAndPrepare(context, (snapshot) => planCall(snapshot, call, options.session?.id), options);
}

export function summarisePrepared({ prompt, contributions, messages, warnings }: Prepared): PreparedSummary {
  const summaries = contributions.map(({ name, role, arguments: given, body, address }) => ({
    name,
    role,
    arguments: given,
    body,
    address,
  }));
  return { ok: true, prompt, contributions: summaries, messages, warnings };
}

async function planAndPrepare(
  context: Context,
  makePlan: (snapshot: Snapshot) => Plan | Failure,
  { session, vet, isPreview = false }: PrepareOptions,
): Promise<Prepared | Failure> {
  const { workspace } = context;
  await refreshSettings(workspace);
  const [problem] = workspace.configuration.problems;
  const plan = problem ?? planFromDisk(workspace, makePlan);
  if (!plan.ok) return plan;
  const prepared = (await vet?.(plan)) ?? (await prepareOnce(context, plan, session, isPreview));
  return prepared.ok
    ? { ...prepared, warnings: [...warningsOf(workspace, plan), ...prepared.warnings] }
    : prepared;
}

/** A preview serves one Send, and only while all that it rests on is unchanged. */
async function prepareOnce(
  context: Context,
  plan: Plan,
  session: SessionFacts | undefined,
  isPreview: boolean,
): Promise<Prepared | Failure> {
  const { workspace } = context;
  const runtime = openRuntime(context, session);
  if (plan.origin !== 'user') return preparePlan(runtime, plan);
  const { preview } = workspace;
  workspace.preview = undefined;
  if (!isPreview && preview && preview.basis === basisOf(runtime, plan)) return { ...preview.prepared, plan };
  const prepared = await preparePlan(runtime, plan);
  if (isPreview && prepared.ok) workspace.preview = { prepared, basis: basisOf(runtime, plan) };
  return prepared;
}

/** Plans again for as long as a skill of the plan turns out to have been saved since it was read. */
function planFromDisk(
  workspace: Workspace,
  makePlan: (snapshot: Snapshot) => Plan | Failure,
): Plan | Failure {
  const { store } = workspace;
  const checked = new Set<string>();
  for (;;) {
    const plan = makePlan(workspace.savedSnapshot());
    if (!plan.ok) return plan;
    const paths = plan.contributions.map(({ skill }) => skill.realPath).filter((path) => !checked.has(path));
    for (const path of paths) checked.add(path);
    const { revision } = store;
    store.refresh(paths);
    if (store.revision === revision) return plan;
  }
}

function warningsOf(workspace: Workspace, { unavailable, unknown, contributions }: Plan): string[] {
  const lines = (text = ''): string => text.replaceAll('\r\n', '\n');
  const unsaved = contributions.filter(({ skill }) => {
    const live = workspace.store.live.read(skill.path);
    return live !== skill.file && lines(live?.text) !== lines(skill.text);
  });
  return [
    ...unavailable.map(
      ({ name, reason }) => `\`$${name}\` is unavailable: ${describeUnavailability(reason)}.`,
    ),
    ...warningsAbout(workspace.savedSnapshot(), unknown),
    ...unsaved.map(({ name }) => `\`${name}\` has unsaved changes. The saved file was used.`),
  ];
}
