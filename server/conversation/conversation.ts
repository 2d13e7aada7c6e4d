import { randomUUID } from 'node:crypto';
import type { Failure } from '../../shared/failure.ts';
import { inOrder } from '../../shared/in-order.ts';
import type { Plan } from '../plan/plan.ts';
import type { Submission } from '../plan/planner.ts';
import { loadHooks, type HookLayer } from '../prepare/hooks/layers.ts';
import { withoutSlashEscape } from '../syntax/slash.ts';
import { compactThread, startSession } from './compaction.ts';
import type { Engine } from './engine.ts';
import { forkSkill, runFork, type ForkRequest } from './fork.ts';
import type { History } from './history.ts';
import type { Host, Job } from './host.ts';
import { Jobs } from './jobs.ts';
import type { Journal } from './journal.ts';
import { isStopped, Recorder, STOPPED, type TurnResult } from './recorder.ts';
import type { Preferences, RecordOf, SentDraft } from './records.ts';
import { refusalForAgent } from './restrictions.ts';
import { fireHooks, invocationsOf, scopeOf } from './scope.ts';
import { Thread } from './thread.ts';
import { takeTurn } from './turn.ts';

export interface Dispatch {
  /** The queue entry that the draft comes from. */
  readonly entry?: string;
  /** Called when all is prepared and nothing is sent yet. It may call the turn off. */
  confirm?(): Failure | undefined;
}

/** Turns a fork's last words into what the user reads, and what the model is told beside that. */
export type Presenter = (report: string) => { readonly reply: string; readonly context?: string };

export function submissionFrom({ text, bindings = {}, selected, isStrict }: SentDraft): Submission {
  const literal = selected?.length ? text : withoutSlashEscape(text);
  return { text: literal, bindings: new Map(Object.entries(bindings)), selected, isStrict };
}

/** One conversation, open in this process. It takes one turn at a time; side questions run beside that. */
export class Conversation {
  readonly journal: Journal;
  readonly jobs: Jobs;
  readonly #thread: Thread;
  /** Why SessionStart is still to be fired. Hooks run only once something is to be sent. */
  #start: 'startup' | 'resume' | 'clear' | undefined;
  readonly #choosing = inOrder();

  /** `onChange` is called whenever a job starts or ends. */
  constructor(journal: Journal, start: 'startup' | 'resume', onChange: () => void) {
    this.journal = journal;
    this.#thread = new Thread(journal);
    this.#start = start;
    this.jobs = new Jobs(onChange);
  }

  get id(): string {
    return this.history.start.id;
  }

  get history(): History {
    return this.journal.history;
  }

  /** Changes some of the user's choices. A mode holds from the next tool call, and a model from the next turn. */
  prefer(change: Preferences): Promise<Failure | undefined> {
    return this.#choosing(() =>
      this.journal.append({ type: 'preferences', chosen: { ...this.history.preferences, ...change } }),
    );
  }

  /** Another engine would not know the model. */
  preferencesFor({ id }: Engine): Preferences {
    const { preferences } = this.history;
    return preferences.engine === id ? preferences : { ...preferences, model: undefined, effort: undefined };
  }

  /** Plans, prepares and sends a draft, and settles when its turn is over. */
  send(host: Host, draft: SentDraft, { entry, confirm }: Dispatch = {}): Promise<TurnResult> {
    return this.#turn(host, async (job) => {
      const thread = this.#thread;
      const prepared = await host.prepareSubmission(submissionFrom(draft), {
        session: thread.factsFor(job),
        signal: job.signal,
        vet: (plan) => this.#vet(job, plan),
      });
      if (job.signal.aborted) return STOPPED;
      if (!prepared.ok) return prepared;
      const refusal = confirm?.();
      if (refusal) return refusal;
      const { prompt, plan, hooks, messages, warnings } = prepared;
      for (const message of messages) host.ui.tell(message);
      for (const warning of warnings) host.ui.tell(warning, 'warning');

      const request = { draft, prompt, invocations: invocationsOf(prepared), entry };
      const notices = [...messages, ...warnings];
      const scope = scopeOf(prepared);
      if (plan.isFork) {
        return this.#forkedTurn(job, request, notices, hooks, (recorder, inner) =>
          forkSkill(thread, inner, prepared, { recorder, scope }),
        );
      }
      const taken = await takeTurn(
        thread,
        job,
        { ...request, notices, scope, policy: plan.modelChoice },
        forkSkill,
      );
      return this.#afterTurn(job, taken.scope.hooks, taken.result);
    });
  }

  /** A turn that a fork takes. Its result joins this conversation, and is returned as the fork gave it. */
  delegate(host: Host, request: ForkRequest, present?: Presenter): Promise<TurnResult> {
    return this.#turn(host, async (job) => {
      const hooks = await this.#hooksAtStart(job);
      if (!hooks.ok) return hooks;
      // The fork's prompt may hold a whole diff, which every later request would carry.
      const prompt = { draft: { text: request.text }, prompt: request.text, invocations: [] };
      const fork = (recorder: Recorder, inner: Job): Promise<TurnResult> =>
        runFork(this.#thread, inner, request, { recorder });
      return this.#forkedTurn(job, prompt, [], hooks.layers, fork, present);
    });
  }

  /** A fork that leaves this conversation as it is. It may run during a turn. */
  aside(host: Host, request: ForkRequest, cancel: AbortSignal): Promise<TurnResult> {
    return this.jobs.beside((signal) =>
      this.#job(host, AbortSignal.any([signal, cancel]), (job) => runFork(this.#thread, job, request)),
    );
  }

  compact(host: Host, focus: string): Promise<{ ok: true } | Failure> {
    return this.#turn(host, async (job) => {
      const hooks = await loadHooks(this.#thread.runtimeFor(job));
      return hooks.ok ? compactThread(this.#thread, job, hooks.layers, 'manual', focus) : hooks;
    });
  }

  /** The model forgets all but the catalog. The log and the transcript keep everything. */
  clear(host: Host): Promise<{ ok: true } | Failure> {
    return this.jobs.alone(async () => {
      const refusal = await this.journal.append({ type: 'cleared' });
      if (refusal) return refusal;
      await this.#endSession(host, 'clear');
      this.#thread.forget();
      this.#start = 'clear';
      return { ok: true };
    });
  }

  async close(host: Host, reason: 'new' | 'resume' | 'exit'): Promise<void> {
    await this.jobs.stop();
    await this.#endSession(host, reason);
    await this.journal.close();
  }

  async #vet(job: Job, plan: Plan): Promise<Failure | undefined> {
    const { engine } = job;
    const refusal = engine.isAgent ? refusalForAgent(plan, engine.name) : undefined;
    if (refusal || !this.#start) return refusal;
    const hooks = await this.#hooksAtStart(job);
    return hooks.ok ? undefined : hooks;
  }

  async #hooksAtStart(job: Job): ReturnType<typeof loadHooks> {
    const hooks = await loadHooks(this.#thread.runtimeFor(job));
    if (!hooks.ok || !this.#start) return hooks;
    await startSession(this.#thread, job, hooks.layers, this.#start);
    if (!job.signal.aborted) this.#start = undefined;
    return hooks;
  }

  async #endSession(host: Host, reason: string): Promise<void> {
    await this.#thread.closeSession();
    if (this.#start) return;
    // Nobody is asked for trust on the way out.
    const runtime = host.runtime(this.#thread.factsFor());
    const hooks = await loadHooks({ ...runtime, trust: { ...runtime.trust, request: async () => {} } });
    if (hooks.ok)
      await fireHooks(runtime, hooks.layers, { name: 'SessionEnd', target: reason, fields: { reason } });
  }

  async #forkedTurn(
    job: Job,
    prompt: Omit<RecordOf<'prompt'>, 'type'>,
    notices: readonly string[],
    hooks: readonly HookLayer[],
    fork: (recorder: Recorder, job: Job) => Promise<TurnResult>,
    present: Presenter = (reply) => ({ reply }),
  ): Promise<TurnResult> {
    const recorder = new Recorder(this.journal, job.signal);
    await recorder.begin({ type: 'prompt', ...prompt }, notices);
    const forked = recorder.signal.aborted
      ? STOPPED
      : await fork(recorder, { ...job, signal: recorder.signal });
    if (forked.ok) {
      const { reply, context } = present(forked.text);
      if (context) await recorder.record({ type: 'context', text: context });
      recorder.text(reply);
    }
    const result = await recorder.end(forked);
    return this.#afterTurn(job, hooks, result.ok ? forked : result);
  }

  async #afterTurn(job: Job, hooks: readonly HookLayer[], result: TurnResult): Promise<TurnResult> {
    if (isStopped(result)) return result;
    const event = result.ok
      ? ({ name: 'Stop', fields: { last_assistant_message: result.text } } as const)
      : ({ name: 'StopFailure', fields: { error: this.journal.redacted(result.error.message) } } as const);
    await fireHooks(this.#thread.runtimeFor(job), hooks, event);
    return job.signal.aborted ? STOPPED : result;
  }

  #turn<Result>(host: Host, work: (job: Job) => Promise<Result>): Promise<Result | Failure> {
    return this.jobs.alone((signal) => this.#job(host, signal, work));
  }

  async #job<Result>(
    host: Host,
    signal: AbortSignal,
    work: (job: Job) => Promise<Result>,
  ): Promise<Result | Failure> {
    const found = await host.engine();
    if (!found.ok) return found;
    const { engine } = found;
    this.journal.keepSecret(engine.secret);
    const job = {
      host,
      engine,
      signal,
      turnId: randomUUID(),
      preferences: () => this.preferencesFor(engine),
    };
    return this.journal.redacted(await work(job));
  }
}
