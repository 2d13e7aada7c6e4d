import path from 'node:path';
import type { Failure } from '../../shared/failure.ts';
import { inOrder } from '../../shared/in-order.ts';
import { History } from './history.ts';
import { Log, LOG_NAME, type OpenedLog } from './log.ts';
import { LOG_VERSION, type LogRecord, type RecordOf } from './records.ts';
import type { Screen } from './screen.ts';
import type { ConversationStorage } from './storage.ts';
import { Transcript } from './transcript.ts';
import { FORKS_FOLDER, TRANSCRIPT_NAME } from './transcript-text.ts';

/** Where a conversation is kept and shown. */
export interface Place {
  readonly storage: ConversationStorage;
  readonly folder: string;
  readonly screen?: Screen;
}

export type OpenedJournal =
  | { readonly ok: true; readonly journal: Journal; readonly wasFullAuto?: boolean }
  | Failure;

/** Local servers take any word for a key, and striking such a word would garble ordinary text. */
const SHORTEST_SECRET = 8;

/** A log, with the history and the transcript that follow from it. They change only once a record is synced. */
export class Journal {
  readonly history: History;
  readonly transcript: Transcript;
  onQueueChange: (() => void) | undefined;
  readonly #place: Place;
  readonly #log: Log;
  readonly #secrets = new Set<string>();
  readonly #inOrder = inOrder();

  static async create(
    place: Place,
    start: Pick<RecordOf<'start'>, 'project' | 'catalog'>,
  ): Promise<OpenedJournal> {
    const id = path.basename(place.folder);
    const record = { type: 'start', version: LOG_VERSION, id, ...start } as const;
    const opened = await Log.create(place.storage, path.join(place.folder, LOG_NAME), record);
    return opened.ok ? { ok: true, journal: new Journal(place, opened) } : opened;
  }

  static async resume(place: Place): Promise<OpenedJournal> {
    const opened = await Log.resume(place.storage, path.join(place.folder, LOG_NAME));
    if (!opened.ok) return opened;
    const journal = new Journal(place, opened);
    const { hasOpenTurn, preferences } = journal.history;
    let refusal = hasOpenTurn ? await journal.append({ type: 'end', outcome: 'interrupted' }) : undefined;
    // Whoever resumes may not be who chose it, nor in the same project.
    const wasFullAuto = preferences.mode === 'full-auto';
    if (wasFullAuto)
      refusal ??= await journal.append({ type: 'preferences', chosen: { ...preferences, mode: undefined } });
    if (refusal) await journal.close();
    return refusal ?? { ok: true, journal, wasFullAuto };
  }

  private constructor(place: Place, { log, records }: OpenedLog) {
    const { storage, folder, screen } = place;
    this.#place = place;
    this.#log = log;
    this.history = new History(records[0]);
    for (const record of records) this.history.apply(record);
    const editor = screen?.kind === 'editor' ? screen : undefined;
    this.transcript = new Transcript(storage, path.join(folder, TRANSCRIPT_NAME), records, editor);
  }

  /** The journal of a fork. A terminal shows only the fork's result, which the parent records. */
  createChild(id: string, catalog: string): Promise<OpenedJournal> {
    const { storage, folder, screen } = this.#place;
    return Journal.create(
      {
        storage,
        folder: path.join(folder, FORKS_FOLDER, id),
        screen: screen?.kind === 'editor' ? screen : undefined,
      },
      { project: this.history.start.project, catalog },
    );
  }

  keepSecret(secret: string | undefined): void {
    if (secret && secret.length >= SHORTEST_SECRET) this.#secrets.add(secret);
  }

  redacted<Value>(value: Value): Value {
    if (this.#secrets.size === 0) return value;
    const strike = (_key: string, each: unknown): unknown =>
      typeof each === 'string'
        ? [...this.#secrets].reduce((text, secret) => text.replaceAll(secret, '[key]'), each)
        : each;
    return JSON.parse(JSON.stringify(value, strike));
  }

  append(given: LogRecord): Promise<Failure | undefined> {
    const record = this.redacted(given);
    return this.#inOrder(async () => {
      const refusal = await this.#log.append(record);
      if (refusal) return refusal;
      this.history.apply(record);
      this.transcript.record(record);
      if (['queued', 'unqueued', 'prompt'].includes(record.type)) this.onQueueChange?.();
      if (this.#place.screen?.kind === 'terminal') this.#place.screen.record(record);
      return undefined;
    });
  }

  /** Shows more of a reply ahead of its record. `lines` are those that the chunk has completed. */
  stream(chunk: string, lines: string): void {
    void this.#inOrder(async () => {
      if (lines !== '') this.transcript.stream(this.redacted(lines));
      if (this.#place.screen?.kind === 'terminal') this.#place.screen.text(this.redacted(chunk));
    });
  }

  close(): Promise<void> {
    return this.#inOrder(async () => {
      await this.transcript.close();
      await this.#log.close();
    });
  }
}
