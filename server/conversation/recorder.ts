import { failure, type Failure } from '../../shared/failure.ts';
import type { ToolCall, Usage } from './engine.ts';
import { addUsage } from './history.ts';
import type { Journal } from './journal.ts';
import type { LogRecord, RecordOf } from './records.ts';

/** `text` is the last thing that the model said. */
export type TurnResult = { readonly ok: true; readonly text: string } | Failure;

export const STOPPED: Failure = failure('stopped', 'Stopped.');

export function isStopped(result: { readonly ok: true } | Failure): boolean {
  return !result.ok && result.error.code === STOPPED.error.code;
}

/** Writes one turn to a journal, from its prompt to its end. A record that cannot be written stops the turn. */
export class Recorder {
  readonly #journal: Journal;
  readonly #stop: AbortSignal;
  readonly #controller = new AbortController();
  readonly #abort = (): void => this.#controller.abort();
  #fault: Failure | undefined;
  #state: 'new' | 'begun' | 'ended' = 'new';
  #lines = '';
  #partialLine = '';
  #lastReply = '';
  #usage: Usage | undefined;

  constructor(journal: Journal, stop: AbortSignal) {
    this.#journal = journal;
    this.#stop = stop;
    if (stop.aborted) this.#abort();
    stop.addEventListener('abort', this.#abort);
  }

  /** Aborted by Stop, by a fault, and when the turn is over. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  async begin(prompt: RecordOf<'prompt'>, notices: readonly string[] = []): Promise<void> {
    await this.#append(prompt);
    if (!this.#fault) this.#state = 'begun';
    for (const text of notices) await this.record({ type: 'notice', text });
  }

  text(chunk: string): void {
    if (this.#state !== 'begun') return;
    const cut = chunk.lastIndexOf('\n') + 1;
    const completed = cut === 0 ? '' : this.#partialLine + chunk.slice(0, cut);
    this.#lines += completed;
    this.#partialLine = cut === 0 ? this.#partialLine + chunk : chunk.slice(cut);
    this.#journal.stream(chunk, completed);
  }

  /** Records the text so far, with the calls that came with it. */
  async respond(calls: readonly ToolCall[] = []): Promise<void> {
    const text = this.#lines + this.#partialLine;
    if (text === '' && calls.length === 0) return;
    this.#lines = this.#partialLine = '';
    if (text.trim() !== '') this.#lastReply = text;
    await this.#append({ type: 'reply', text, calls: calls.length > 0 ? [...calls] : undefined });
  }

  async record(record: LogRecord): Promise<void> {
    if (this.#state === 'begun') await Promise.all([this.respond(), this.#append(record)]);
  }

  addUsage(usage: Usage): void {
    // The figures are the engine's own, and a log with anything but a number there could not be resumed.
    const figures = Object.entries(usage).filter(([, figure]) => Number.isFinite(figure));
    this.#usage = addUsage(this.#usage ?? {}, Object.fromEntries(figures));
  }

  fail(fault: Failure): void {
    this.#fault ??= fault;
    this.#abort();
  }

  /** `settled` waits for whatever the turn still has running, which is cancelled first. */
  async end(given: { readonly ok: true } | Failure, settled?: () => Promise<unknown>): Promise<TurnResult> {
    const isCutShort = this.#stop.aborted;
    this.#stop.removeEventListener('abort', this.#abort);
    this.#abort();
    await settled?.();
    await this.respond();
    const end = this.#fault ?? (isCutShort ? STOPPED : given);
    const outcome = end.ok ? 'done' : isStopped(end) ? 'stopped' : 'failed';
    const message = end.ok || isStopped(end) ? undefined : end.error.message;
    await this.record({ type: 'end', outcome, message, usage: this.#usage });
    this.#state = 'ended';
    await this.#journal.transcript.saved();
    return this.#journal.redacted(this.#fault ?? (end.ok ? { ok: true, text: this.#lastReply } : end));
  }

  async #append(record: LogRecord): Promise<void> {
    const refusal = await this.#journal.append(record);
    if (refusal) this.fail(refusal);
  }
}
