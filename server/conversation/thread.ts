import type { Failure } from '../../shared/failure.ts';
import { renderRoster, rosterBudget, rosterEntryOf, SKILL_USAGE } from '../catalog/roster-text.ts';
import { rosterMembers } from '../catalog/roster.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import type { HookContext } from '../prepare/hooks/events.ts';
import { joinBlocks } from '../prepare/prompt.ts';
import type { Runtime, SessionFacts } from '../prepare/runtime.ts';
import { memoize } from '../syntax/memo.ts';
import { isOffered } from './approval.ts';
import { bashTool } from './bash.ts';
import type { Engine, EngineSession } from './engine.ts';
import type { Job } from './host.ts';
import type { Journal } from './journal.ts';
import { PathNotices } from './path-notices.ts';
import type { Role } from './roles.ts';
import { SKILL_TOOLS } from './tools/index.ts';
import type { Tool } from './tools/tool.ts';

/** By context window. Every turn compares the present catalog with the one that the model knows. */
const catalogTextsOf = memoize((_snapshot: Snapshot) => new Map<number, string>());

export function catalogText(snapshot: Snapshot, engine: Engine | undefined): string {
  const texts = catalogTextsOf(snapshot);
  const budget = rosterBudget(engine?.contextTokens);
  const text = texts.get(budget) ?? renderRoster(rosterMembers(snapshot).map(rosterEntryOf), budget);
  texts.set(budget, text);
  return text;
}

/** The prefix of every request. */
export function instructionsWith(catalog: string, role?: Role): string {
  return joinBlocks(role?.prompt ?? '', SKILL_USAGE, catalog);
}

export function toolsOfEngine({ isAgent }: Pick<Engine, 'isAgent'>, runtime: () => Runtime): Tool[] {
  return [...SKILL_TOOLS, ...(isAgent ? [] : [bashTool(runtime)])];
}

/** One model's line of talk: a conversation's own, or a fork's. */
export class Thread {
  readonly journal: Journal;
  readonly role: Role | undefined;
  /** How many forks it is below the conversation. */
  readonly depth: number;
  notices: PathNotices;
  /** From hooks, and not yet sent. */
  context: readonly HookContext[] = [];
  readonly #conversationId: string;
  #vetted: Snapshot | undefined;
  #open: { readonly engine: Engine; readonly session: EngineSession; isInformed: boolean } | undefined;

  constructor(journal: Journal, fork?: { readonly parent: Thread; readonly role: Role }) {
    this.journal = journal;
    this.role = fork?.role;
    this.depth = fork ? fork.parent.depth + 1 : 0;
    this.notices = new PathNotices(fork?.parent.notices.awake);
    this.#conversationId = fork ? fork.parent.#conversationId : journal.history.start.id;
  }

  /** The frozen prefix. */
  get instructions(): string {
    return instructionsWith(this.journal.history.start.catalog, this.role);
  }

  /** Whether the engine's session has had the conversation so far. */
  get isInformed(): boolean {
    return this.#open?.isInformed ?? false;
  }

  markInformed(): void {
    if (this.#open) this.#open.isInformed = true;
  }

  toolsFor(engine: Engine, runtime: () => Runtime): Tool[] {
    const scope = { grants: [], hooks: [], primitives: 'unrestricted' } as const;
    return toolsOfEngine(engine, runtime).filter(({ name }) => isOffered({ scope, role: this.role }, name));
  }

  factsFor(job?: Job, model: string | undefined = job?.preferences().model): SessionFacts {
    return {
      id: this.#conversationId,
      transcriptPath: this.journal.transcript.path,
      model: model ?? job?.engine.name,
      turnId: job?.turnId,
      agent: this.role?.name,
    };
  }

  runtimeFor(job: Job): Runtime {
    return job.host.runtime(this.factsFor(job), job.signal);
  }

  /** The session of the job's engine, opened or taken up if need be. */
  async sessionFor(job: Job): Promise<{ ok: true; session: EngineSession } | Failure> {
    const { host, engine, signal } = job;
    const running =
      this.#open?.engine === engine && !this.#open.session.isLost ? this.#open.session : undefined;
    // A running agent may read the project's skills again, so it is vetted again once they have changed.
    const { snapshot } = this.runtimeFor(job);
    const refusal =
      engine.isAgent && (!running || snapshot !== this.#vetted) && (await host.vetAgent(signal));
    if (refusal) return refusal;
    this.#vetted = snapshot;
    if (running) return { ok: true, session: running };
    await this.closeSession();
    const earlier = this.journal.history.session;
    const isSame = earlier?.engine === engine.id;
    const opened = await engine.open({
      folder: snapshot.project,
      resume: isSame ? earlier.id : undefined,
      instructions: this.instructions,
      tools: this.toolsFor(engine, () => this.runtimeFor(job)),
      signal,
    });
    if (!opened.ok) return opened;
    const { session } = opened;
    this.#open = { engine, session, isInformed: session.knowsHistory && (isSame || !earlier) };
    return opened;
  }

  /** After /clear. */
  forget(): void {
    this.context = [];
    this.notices = new PathNotices(this.notices.awake);
  }

  async closeSession(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    await open?.session.close();
  }

  async close(): Promise<void> {
    await this.closeSession();
    await this.journal.close();
  }
}
