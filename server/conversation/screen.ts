import type { TextEdit } from '../syntax/span.ts';
import type { TextFile } from '../syntax/text-file.ts';
import type { LogRecord } from './records.ts';

/** Where a front door shows conversations. */
export type Screen = EditorScreen | TerminalScreen;

/** A Send returns at once, and the conversation stays open for the next. */
export interface EditorScreen {
  readonly kind: 'editor';
  /** Keeps any buffer of this file equal to `source.text`. */
  follow(source: FollowedFile): Follower;
  /** Shows a file beside the user's own, unless it is open. */
  showBeside(path: string): Promise<void>;
  /** Changes a file in its buffer, or on disk where it has none. */
  edit(file: TextFile, edit: TextEdit): Promise<void>;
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
}

export interface Follower {
  isOpen(): boolean;
  update(): void;
  stop(): void;
}

/** What an editor needs to know to offer Stop and the queue's actions. */
export interface Activity {
  readonly isRunning: boolean;
  readonly queue: readonly { readonly id: string; readonly path?: string; readonly text: string }[];
}
