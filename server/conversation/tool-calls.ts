import { messageOf } from '../../shared/failure.ts';
import type { Prepared } from '../prepare/prepare.ts';
import type { HookContext } from '../prepare/hooks/events.ts';
import { hookContextBlock, joinBlocks } from '../prepare/prompt.ts';
import type { Runtime } from '../prepare/runtime.ts';
import { lazy } from '../syntax/memo.ts';
import { authorise, isOffered, USER_DENIAL, type Authority } from './approval.ts';
import type { AgentToolCall, ModelPolicy, PermissionRequest, ToolCall, ToolResult } from './engine.ts';
import type { Job } from './host.ts';
import type { Recorder, TurnResult } from './recorder.ts';
import type { Invocation } from './records.ts';
import { refusalForAgent } from './restrictions.ts';
import { fireHooks, invocationsOf, joinScopes, scopeOf, type Scope } from './scope.ts';
import type { Thread } from './thread.ts';
import { agentUses, ownUse, pathsOf } from './tool-use.ts';
import { toolError, type Tool, type ToolHost, type ToolOutcome } from './tools/tool.ts';
import { NOT_RUN } from './wording.ts';

/** Runs a fork skill below a turn. `scope` is that turn's. */
export type Forker = (
  thread: Thread,
  job: Job,
  prepared: Prepared,
  turn: { readonly recorder: Recorder; readonly scope: Scope },
) => Promise<TurnResult>;

interface Start {
  readonly scope: Scope;
  readonly policy: ModelPolicy;
  readonly invocations: readonly Invocation[];
}

/** The tool calls of one turn: ours, which it runs, and an agent's, which it answers for and records. */
export class ToolCalls {
  scope: Scope;
  readonly #thread: Thread;
  readonly #job: Job;
  readonly #recorder: Recorder;
  readonly #runtime: () => Runtime;
  readonly #tools: readonly Tool[];
  readonly #host: ToolHost<Prepared>;
  readonly #running = new Set<Promise<unknown>>();
  readonly #agentCalls = new Map<string, AgentToolCall>();

  constructor(thread: Thread, job: Job, recorder: Recorder, start: Start, fork: Forker) {
    const { host, engine, signal } = job;
    const session = thread.factsFor(job, start.policy.model);
    this.scope = start.scope;
    this.#thread = thread;
    this.#job = job;
    this.#recorder = recorder;
    this.#runtime = lazy(() => host.runtime(session, signal));
    this.#tools = thread.toolsFor(engine, this.#runtime);
    this.#host = {
      snapshot: () => host.modelSnapshot(),
      disk: host.disk,
      state: {
        isAttached: (source) => start.invocations.some((each) => each.source === source),
        userPrepared: (source) =>
          thread.journal.history.invocations.findLast(
            (each) => each.source === source && each.origin === 'user',
          ),
        isAwake: (source) => thread.notices.awake.has(source),
      },
      prepare: async (name, given) => {
        const prepared = await host.prepareCall(
          { name, arguments: given, origin: 'model' },
          {
            session,
            signal,
            vet: (plan) => (engine.isAgent ? refusalForAgent(plan, engine.name) : undefined),
          },
        );
        if (prepared.ok) for (const warning of prepared.warnings) await this.warn(warning);
        return prepared;
      },
      fork: async (prepared) => {
        const result = await fork(thread, job, prepared, { recorder, scope: this.scope });
        return result.ok
          ? { text: result.text || 'The fork gave no report.' }
          : toolError(result.error.message);
      },
    };
  }

  get offered(): Tool[] {
    return this.#tools.filter(({ name }) => isOffered({ scope: this.scope }, name));
  }

  /** A notice is of use only to a model that can invoke the skill. */
  takeNotices(): string {
    return this.offered.some(({ name }) => name === 'Skill') ? this.#thread.notices.take() : '';
  }

  async warn(text: string): Promise<void> {
    this.#job.host.ui.tell(text, 'warning');
    await this.#recorder.record({ type: 'notice', text });
  }

  settled(): Promise<unknown> {
    return Promise.allSettled(this.#running);
  }

  call(call: ToolCall): Promise<ToolResult> {
    return this.#track(async () => {
      const { signal, engine } = this.#job;
      if (signal.aborted) return toolError(NOT_RUN);
      await this.#recorder.record({ type: 'call', ...call });
      const outcome = signal.aborted
        ? toolError(NOT_RUN)
        : await this.#run(call).catch((error) => toolError(messageOf(error)));
      const { prepared, warning, isError }: ToolOutcome<Prepared> = outcome;
      // An agent makes its next request itself, so what is waiting rides on this result.
      const text =
        engine.isAgent && !signal.aborted ? joinBlocks(outcome.text, this.#takeForAgent()) : outcome.text;
      if (prepared) this.scope = joinScopes(this.scope, scopeOf(prepared));
      const invocations = prepared && invocationsOf(prepared);
      await this.#recorder.record({ type: 'result', id: call.id, text, isError, invocations });
      if (warning) await this.warn(warning);
      return { text, isError };
    });
  }

  permit(request: PermissionRequest): Promise<boolean> {
    return this.#track(async () => {
      const attempt = { ...request, usesOf: () => agentUses(request), isFixed: true };
      const { denial, context } = await authorise(this.#authority(), attempt);
      this.#hold(context);
      if (denial === undefined) return true;
      const text = this.#tellOfDenial(request.name, denial);
      await this.#recorder.record({ type: 'notice', text });
      return false;
    });
  }

  async started(call: AgentToolCall): Promise<void> {
    const { id, name, input, title } = call;
    this.#agentCalls.set(id, call);
    await this.#recorder.record({ type: 'call', id, name, input, title });
  }

  ended(id: string, result: ToolResult, paths: readonly string[] = []): Promise<void> {
    return this.#track(async () => {
      const call = this.#agentCalls.get(id);
      await this.#recorder.record({ type: 'result', id, ...result });
      if (!call || this.#job.signal.aborted) return;
      this.#observe([...(call.paths ?? []), ...paths]);
      this.#hold((await this.#afterUse(call, result)).context);
    });
  }

  async #run({ id, name, input: given }: ToolCall): Promise<ToolOutcome<Prepared>> {
    const { host } = this.#job;
    const tool = this.offered.find((each) => each.name === name);
    if (!tool) {
      const names = this.offered.map((each) => each.name).join(', ') || 'none';
      return toolError(`${name} is not one of the tools of this request, which are: ${names}.`);
    }
    if (typeof given === 'string') return toolError(`The input of ${name} is not a JSON object.`);
    const usesOf = (each: unknown): ReturnType<typeof ownUse>[] => [ownUse(host, name, each)];
    const attempt = { id, name, input: given, usesOf, isConfined: name !== 'Bash' };
    const { denial, input, context } = await authorise(this.#authority(), attempt);
    this.#observe(usesOf(input).flatMap(pathsOf));
    if (denial !== undefined) {
      this.#tellOfDenial(name, denial);
      return toolError(joinBlocks(`Denied: ${denial}.`, hookContextBlock(context)));
    }
    const outcome = await tool.call(this.#host, input);
    const after = await this.#afterUse({ id, name, input }, outcome);
    return { ...outcome, text: joinBlocks(after.text, hookContextBlock([...context, ...after.context])) };
  }

  async #afterUse(
    { id, name, input }: ToolCall,
    { text, isError }: ToolResult,
  ): Promise<{ text: string; context: readonly HookContext[] }> {
    const key = isError ? 'error' : 'tool_response';
    const { fields, context } = await fireHooks(this.#runtime(), this.scope.hooks, {
      name: isError ? 'PostToolUseFailure' : 'PostToolUse',
      target: name,
      fields: this.#thread.journal.redacted({
        tool_name: name,
        tool_use_id: id,
        tool_input: input,
        [key]: text,
      }),
    });
    return { text: String(fields[key]), context };
  }

  #tellOfDenial(tool: string, denial: string): string {
    const { host, signal } = this.#job;
    const text = `${tool} was not allowed: ${denial}.`;
    if (denial !== USER_DENIAL && !signal.aborted) host.ui.tell(text, 'warning');
    return text;
  }

  #authority(): Authority {
    const { role } = this.#thread;
    const { engine, host, preferences } = this.#job;
    const { name } = engine;
    // Opened anew, as the settings may have been reloaded since the turn began.
    const runtime = host.runtime(this.#runtime().session, this.#job.signal);
    const mode = preferences().mode ?? runtime.snapshot.settings.mode ?? 'ask';
    return { runtime, scope: this.scope, role, mode, asker: role ? `${name}, as ${role.name},` : name };
  }

  #observe(paths: readonly string[]): void {
    this.#thread.notices.observe(this.#job.host.modelSnapshot(), paths);
  }

  #hold(context: readonly HookContext[]): void {
    this.#thread.context = [...this.#thread.context, ...context];
  }

  #takeForAgent(): string {
    const text = joinBlocks(hookContextBlock(this.#thread.context), this.takeNotices());
    this.#thread.context = [];
    this.#thread.notices.acknowledge();
    return text;
  }

  #track<Result>(work: () => Promise<Result>): Promise<Result> {
    const running = work().finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }
}
