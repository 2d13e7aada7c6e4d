import type { Failure } from '../../shared/failure.ts';

/** A log that this process alone may write, until it closes it or dies. */
export interface LogFile {
  /** The whole lines that it held when opened. A torn last line was never synced, and is left out. */
  readonly text: string;
  /** Settles once the lines are on disk. Where it rejects, the file is as it was. One call at a time. */
  append(lines: string): Promise<void>;
  close(): Promise<void>;
}

/** The files of conversations. All are readable by the user alone. */
export interface ConversationStorage {
  openLog(path: string, mode: 'create' | 'resume'): Promise<{ ok: true; file: LogFile } | Failure>;
  /** The conversations in a folder, the last written first. */
  list(folder: string, logName: string): Promise<{ id: string; written: Date }[]>;
  /** The first lines of a log, read without taking it. */
  head(path: string, count: number): Promise<string[]>;
  /** Not synced: a transcript can be written again from its log. */
  writeTranscript(path: string, text: string, mode: 'replace' | 'append'): Promise<void>;
}
