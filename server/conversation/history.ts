import { joinBlocks } from '../prepare/prompt.ts';
import type { Message, ToolCall, Usage } from './engine.ts';
import type { SentDraft, Invocation, LogRecord, Preferences, RecordOf } from './records.ts';
import { catalogUpdate, forkRequest, NOT_RUN, summaryBlock, UNKNOWN_RESULT } from './wording.ts';

/** The turn that has no `end` yet. */
interface OpenTurn {
  readonly prompt: RecordOf<'prompt'>;
  readonly messages: Message[];
  /** Calls of the last reply that have no result. */
  waiting: { readonly call: ToolCall; isStarted: boolean }[];
  isAnswered: boolean;
}

/** What a log amounts to. It changes only by `apply`, so a resumed conversation equals one that never stopped. */
export class History {
  readonly start: RecordOf<'start'>;
  /** In the order of their turns. */
  queue: Map<string, SentDraft> = new Map();
  /** Every skill delivered since the last /clear. */
  invocations: Invocation[] = [];
  /** The catalog that the model last heard of. Undefined where an agent may have summarised it away. */
  catalog: string | undefined;
  session: RecordOf<'prompt'>['session'];
  lastPrompt: RecordOf<'prompt'> | undefined;
  usage: Usage = {};
  preferences: Preferences = {};
  /** Whether the model last heard that the user had chosen full-auto. */
  knowsOfFullAuto = false;
  /** Whether the last turn was stopped, or failed, before any answer. */
  wasUnanswered = false;
  /** The turns that have ended. */
  earlier: Message[] = [];
  /** Those of them that the engine's session has not had, such as a fork's. */
  unseen: Message[] = [];
  #turn: OpenTurn | undefined;

  constructor(start: RecordOf<'start'>) {
    this.start = start;
    this.catalog = start.catalog;
  }

  get hasOpenTurn(): boolean {
    return this.#turn !== undefined;
  }

  get messages(): readonly Message[] {
    const turn = this.#turn;
    return turn?.prompt.session?.fromExcerpt ? turn.messages : [...this.earlier, ...(turn?.messages ?? [])];
  }

  apply(record: LogRecord): void {
    switch (record.type) {
      case 'queued':
        return void this.queue.set(record.id, record.draft);
      case 'unqueued':
        return void this.queue.delete(record.id);
      case 'prompt':
        return this.#begin(record);
      case 'compacted':
        return this.#compact(record.summary);
      case 'preferences':
        return void (this.preferences = record.chosen);
      case 'cleared':
        return this.#clear();
      default:
        if (this.#turn) this.#continue(this.#turn, record);
    }
  }

  #begin(prompt: RecordOf<'prompt'>): void {
    // The last turn's `end` is missing where the disk was full.
    if (this.#turn) this.#end(this.#turn, { type: 'end', outcome: 'failed' });
    if (prompt.entry !== undefined) this.queue.delete(prompt.entry);
    const text = prompt.session ? joinBlocks(prompt.preface ?? '', prompt.prompt) : forkRequest(prompt.draft);
    this.#turn = { prompt, messages: [{ role: 'user', text }], waiting: [], isAnswered: false };
    this.lastPrompt = prompt;
  }

  #continue(turn: OpenTurn, record: LogRecord): void {
    if (record.type === 'end') return this.#end(turn, record);
    if (record.type === 'reply' || record.type === 'call') turn.isAnswered = true;
    if (record.type === 'reply' || record.type === 'context') closeCalls(turn);
    if (record.type === 'context') turn.messages.push({ role: 'user', text: record.text });
    if (record.type === 'reply') {
      const { text, calls = [] } = record;
      turn.messages.push({ role: 'assistant', text, calls });
      turn.waiting = calls.map((call) => ({ call, isStarted: false }));
    }
    if (record.type !== 'call' && record.type !== 'result') return;
    if (record.type === 'result') this.invocations.push(...(record.invocations ?? []));
    // An agent's calls come with no reply, and so make no message.
    const waiting = turn.waiting.find(({ call }) => call.id === record.id);
    if (!waiting) return;
    waiting.isStarted = true;
    if (record.type === 'call') return;
    turn.messages.push({ role: 'tool', id: record.id, name: waiting.call.name, text: record.text });
    turn.waiting = turn.waiting.filter((each) => each !== waiting);
  }

  #end(turn: OpenTurn, { outcome, usage = {} }: RecordOf<'end'>): void {
    this.#turn = undefined;
    this.usage = addUsage(this.usage, usage);
    this.wasUnanswered = outcome !== 'done' && !turn.isAnswered;
    if (this.wasUnanswered) return this.#endUnanswered(turn.prompt, outcome === 'failed');
    closeCalls(turn);
    const { session, catalog, invocations } = turn.prompt;
    if (session?.fromExcerpt) this.earlier = [];
    this.earlier.push(...turn.messages);
    if (!session) return void this.unseen.push(...turn.messages);
    this.unseen = [];
    this.session = session;
    this.knowsOfFullAuto = turn.prompt.isFullAuto ?? false;
    this.catalog = catalog ?? this.catalog;
    this.invocations.push(...invocations);
  }

  /** The engine may never have had this prompt, so nothing in its preface counts as said. */
  #endUnanswered({ entry, draft, prompt, session }: RecordOf<'prompt'>, hasFailed: boolean): void {
    if (hasFailed && entry !== undefined) this.queue = new Map([[entry, draft], ...this.queue]);
    // A failed prompt is taken back, so that sending it again does not say it twice.
    if (hasFailed || !session) return;
    for (const messages of [this.earlier, this.unseen]) messages.push({ role: 'user', text: prompt });
  }

  #compact(summary: string | undefined): void {
    if (summary === undefined) return void (this.catalog = undefined);
    const { catalog, start } = this;
    const update = catalog === undefined || catalog === start.catalog ? '' : catalogUpdate(catalog);
    this.earlier = [{ role: 'user', text: joinBlocks(summaryBlock(summary), update) }];
    this.unseen = [];
  }

  #clear(): void {
    this.#turn = this.session = this.lastPrompt = undefined;
    this.earlier = [];
    this.unseen = [];
    this.invocations = [];
    this.knowsOfFullAuto = false;
    this.catalog = this.start.catalog;
  }
}

/** Every call needs a result before the conversation can go on, and none is run again to get one. */
function closeCalls(turn: OpenTurn): void {
  for (const { call, isStarted } of turn.waiting.splice(0)) {
    turn.messages.push({
      role: 'tool',
      id: call.id,
      name: call.name,
      text: isStarted ? UNKNOWN_RESULT : NOT_RUN,
    });
  }
}

export function addUsage(total: Usage, more: Usage): Usage {
  const sum = (a: number | undefined, b: number | undefined): number | undefined =>
    a === undefined ? b : a + (b ?? 0);
  return {
    inputTokens: sum(total.inputTokens, more.inputTokens),
    outputTokens: sum(total.outputTokens, more.outputTokens),
    usedTokens: more.usedTokens ?? total.usedTokens,
    contextTokens: more.contextTokens ?? total.contextTokens,
  };
}
