import { randomUUID } from 'node:crypto';
import { failure } from '../../shared/failure.ts';
import { decide } from '../permissions/decide.ts';
import { applyWorkload } from '../plan/policy.ts';
import { loadHooks, type HookLayer } from '../prepare/hooks/layers.ts';
import type { Prepared } from '../prepare/prepare.ts';
import type { ToolRule } from '../syntax/tool-rules.ts';
import type { ModelPolicy } from './engine.ts';
import type { Job } from './host.ts';
import { STOPPED, type Recorder, type TurnResult } from './recorder.ts';
import type { Invocation } from './records.ts';
import { GENERAL_ROLE, namesOf, roleNamed, type Role } from './roles.ts';
import { fireHooks, invocationsOf, joinLayers, scopeOf, type Scope } from './scope.ts';
import { catalogText, Thread } from './thread.ts';
import type { Forker } from './tool-calls.ts';
import { takeTurn } from './turn.ts';

export interface ForkRequest {
  /** What the fork's transcript shows as asked. */
  readonly text: string;
  readonly prompt: string;
  readonly role: Role;
  readonly grants?: readonly ToolRule[];
  /** Beside the workspace's. */
  readonly hooks?: readonly HookLayer[];
  readonly primitives?: Scope['primitives'];
  /** Laid over the role's workload. */
  readonly policy?: ModelPolicy;
  readonly invocations?: readonly Invocation[];
}

/** Two fork skills that call each other would otherwise never end. */
const DEEPEST_FORK = 3;

/** One turn in a session and a log of its own. It sees nothing of its parent, which gets only its last words. */
export async function runFork(
  parent: Thread,
  job: Job,
  request: ForkRequest,
  turn?: { readonly recorder: Recorder; readonly scope?: Scope },
): Promise<TurnResult> {
  const { text, prompt, role, grants = [], primitives = 'unrestricted', policy, invocations = [] } = request;
  const { host, engine } = job;
  if (parent.depth >= DEEPEST_FORK)
    return failure('limit-exceeded', `Forks may be nested ${DEEPEST_FORK} deep.`);
  const runtime = parent.runtimeFor(job);
  for (const name of namesOf(role)) {
    const decision = decide({ tool: 'Agent', name }, runtime.permissions);
    if (decision.verdict === 'deny')
      return failure('denied', `No fork may run as ${role.name}: ${decision.reason}.`);
  }
  const loaded = await loadHooks(runtime);
  if (!loaded.ok) return loaded;
  const hooks = joinLayers(loaded.layers, request.hooks ?? []);
  const watchers = joinLayers(turn?.scope?.hooks ?? [], hooks);
  const id = `${role.name.replace(/\W/g, '-')}-${randomUUID().slice(0, 8)}`;
  const fields = { agent_id: id, agent_type: role.name };
  const start = await fireHooks(runtime, watchers, { name: 'SubagentStart', target: role.name, fields });
  if (job.signal.aborted) return STOPPED;
  if (start.decision === 'block') return failure('hook-blocked', `A hook blocked the fork: ${start.reason}`);

  const snapshot = host.modelSnapshot();
  const isFrozen = snapshot.settings.catalogUpdates === false;
  const { journal } = parent;
  const created = await journal.createChild(
    id,
    isFrozen ? journal.history.start.catalog : catalogText(snapshot, engine),
  );
  if (!created.ok) return created;
  const child = new Thread(created.journal, { parent, role });
  child.journal.keepSecret(engine.secret);
  child.context = start.context;
  await turn?.recorder.record({ type: 'fork', id, role: role.name });
  if (engine.isAgent && role.tools) {
    const limit = `The limits of the ${role.name} role hold only for the calls that ${engine.name} asks about.`;
    await turn?.recorder.record({ type: 'notice', text: limit });
  }
  const workload = applyWorkload(runtime.snapshot.settings, role.workload);
  const { result, scope } = await takeTurn(
    child,
    job,
    {
      draft: { text },
      prompt,
      invocations,
      scope: { grants, hooks, primitives },
      policy: { model: policy?.model ?? workload.model, effort: policy?.effort ?? workload.effort },
    },
    forkSkill,
  ).finally(() => child.close());

  await fireHooks(runtime, joinLayers(watchers, scope.hooks), {
    name: 'SubagentStop',
    target: role.name,
    fields: {
      ...fields,
      agent_transcript_path: child.journal.transcript.path,
      last_assistant_message: result.ok ? result.text : '',
    },
  });
  return result;
}

/** The fork of a skill with `context: fork`, whoever invoked it. */
export const forkSkill: Forker = async (thread, job, prepared: Prepared, turn) => {
  const { plan, prompt } = prepared;
  const [command] = plan.commands;
  const named = command?.skill.metadata.agent;
  const role = roleNamed(thread.runtimeFor(job).snapshot.settings, named);
  if (!role) {
    const text = `There is no agent role "${named}", so the fork has the general role.`;
    job.host.ui.tell(text, 'warning');
    await turn.recorder.record({ type: 'notice', text });
  }
  const request = {
    ...scopeOf(prepared),
    text: `$${command?.name} ${plan.arguments}`.trim(),
    prompt,
    role: role ?? GENERAL_ROLE,
    policy: plan.modelChoice,
    invocations: invocationsOf(prepared),
  };
  return runFork(thread, job, request, turn);
};
