import type { LogRecord } from './records.ts';
import type { EditorScreen, FollowedFile, Follower } from './screen.ts';
import type { ConversationStorage } from './storage.ts';
import { plainLines, transcriptText } from './transcript-text.ts';

/** A log as Markdown: in its buffer while it has one, and otherwise on disk. */
export class Transcript implements FollowedFile {
  readonly path: string;
  text: string;
  readonly #storage: ConversationStorage;
  readonly #follower: Follower | undefined;
  /** How much of the coming reply is in `text` already. */
  #streamed = 0;
  /** The end of `text` that the disk lacks. Undefined where someone else may have written there. */
  #unsaved: string | undefined;
  #saving: Promise<void> = Promise.resolve();

  constructor(
    storage: ConversationStorage,
    path: string,
    records: readonly LogRecord[],
    editor?: EditorScreen,
  ) {
    this.#storage = storage;
    this.path = path;
    this.text = records.map(transcriptText).join('');
    this.#follower = editor?.follow(this);
    this.#add('');
  }

  /** Whole lines of a reply that has no record yet. */
  stream(lines: string): void {
    const plain = plainLines(lines);
    this.#streamed += plain.length;
    this.#add(plain);
  }

  record(record: LogRecord): void {
    const text = transcriptText(record);
    if (text === '' && record.type !== 'reply') return;
    this.#add(record.type === 'reply' ? text.slice(this.#streamed) : text);
    this.#streamed = 0;
  }

  save(): void {
    this.#saving = this.#saving.then(async () => {
      const unsaved = this.#unsaved;
      if (unsaved === '') return;
      this.#unsaved = '';
      // The log reports a full disk. The transcript is then written whole at the next chance.
      await this.#storage
        .writeTranscript(this.path, unsaved ?? this.text, unsaved === undefined ? 'replace' : 'append')
        .catch(() => (this.#unsaved = undefined));
    });
  }

  saved(): Promise<void> {
    return this.#saving;
  }

  async close(): Promise<void> {
    this.#follower?.stop();
    this.save();
    await this.#saving;
  }

  #add(text: string): void {
    this.text += text;
    if (this.#unsaved !== undefined) this.#unsaved += text;
    if (!this.#follower?.isOpen()) return this.save();
    this.#unsaved = undefined;
    this.#follower.update();
  }
}
