import type { TextFile } from '../syntax/text-file.ts';
import type { LogRecord, SentDraft } from './records.ts';

/** Where a front door shows conversations. */
export type Screen = EditorScreen | TerminalScreen;

/** A Send returns at once, and the conversation stays open for the next. */
export interface EditorScreen {
  readonly kind: 'editor';
  /** Keeps any buffer of this file equal to `source.text`. */
  follow(source: FollowedFile): Follower;
  /** Shows a file beside the user's own, leaving the focus in their composer. */
  showBeside(file: FollowedFile, composer?: string): void;
  /** Adds to the end of a file in its buffer, or on disk where it has none. */
  append(file: TextFile, text: string): void;
  setActivity(activity: Activity): void;
}

/** A command waits for its turn, and the conversation is closed after it. */
export interface TerminalScreen {
  readonly kind: 'terminal';
  /** More of the reply, ahead of its record. */
  text(chunk: string): void;
  record(record: LogRecord): void;
}

export interface FollowedFile {
  readonly path: string;
  /** Whole lines. It only grows. */
  readonly text: string;
  /** Brings the file on disk up to date. */
  save(): void;
  saved(): Promise<void>;
}

export interface Follower {
  isOpen(): boolean;
  update(): void;
  stop(): void;
}

/** What an editor needs to know to offer Stop and the queue's actions. */
export interface Activity {
  readonly isRunning: boolean;
  /** A draft that is sent now has to wait. */
  readonly isBusy: boolean;
  /** The last draft can be sent again. */
  readonly hasFailed: boolean;
  readonly queue: readonly { readonly id: string; readonly composer: SentDraft['composer'] }[];
  close(): Promise<void>;
}
