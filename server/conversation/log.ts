import * as z from 'zod';
import { failure, messageOf, type Failure } from '../../shared/failure.ts';
import { LOG_VERSION, logRecord, type LogRecord, type RecordOf } from './records.ts';
import type { ConversationStorage, LogFile } from './storage.ts';

export const LOG_NAME = 'log.jsonl';

export type Records = readonly [RecordOf<'start'>, ...LogRecord[]];
export type OpenedLog = { readonly ok: true; readonly log: Log; readonly records: Records };

/** Appends records, one at a time, each synced before its promise settles. */
export class Log {
  readonly #path: string;
  readonly #file: LogFile;

  static async create(
    storage: ConversationStorage,
    path: string,
    start: RecordOf<'start'>,
  ): Promise<OpenedLog | Failure> {
    const opened = await storage.openLog(path, 'create');
    if (!opened.ok) return opened;
    const log = new Log(path, opened.file);
    const refusal = await log.append(start);
    if (refusal) await log.close();
    return refusal ?? { ok: true, log, records: [start] };
  }

  static async resume(storage: ConversationStorage, path: string): Promise<OpenedLog | Failure> {
    const opened = await storage.openLog(path, 'resume');
    if (!opened.ok) return opened;
    const parsed = parseLog(path, opened.file.text.split('\n').slice(0, -1));
    if (!parsed.ok) await opened.file.close();
    return parsed.ok ? { ...parsed, log: new Log(path, opened.file) } : parsed;
  }

  private constructor(path: string, file: LogFile) {
    this.#path = path;
    this.#file = file;
  }

  async append(record: LogRecord): Promise<Failure<'log-failed'> | undefined> {
    try {
      await this.#file.append(`${JSON.stringify({ ...record, at: new Date().toISOString() })}\n`);
      return undefined;
    } catch (error) {
      return failure('log-failed', `Could not write to ${this.#path}: ${messageOf(error)}`);
    }
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}

/** What the first lines of a log say of it. They need not be sound: only opening a log judges that. */
export function glanceAt(lines: readonly string[]): { project?: unknown; firstPrompt?: string } {
  const values = lines.map(parseLine);
  const prompt = values.filter(isRecord).find((record) => record.type === 'prompt');
  return { project: values[0]?.project, firstPrompt: prompt?.draft.text };
}

function parseLog(path: string, lines: readonly string[]): { ok: true; records: Records } | Failure {
  const damaged = (why: string): Failure => failure('log-damaged', `${path} ${why}. It was left as it is.`);
  const records: LogRecord[] = [];
  for (const [index, line] of lines.entries()) {
    const value = parseLine(line);
    if (index === 0 && typeof value?.version === 'number' && value.version > LOG_VERSION) {
      return damaged(`has format version ${value.version}, which needs a newer skillwright`);
    }
    if (!isRecord(value) || (value.type === 'start') !== (index === 0)) {
      return damaged(`has a damaged record on line ${index + 1}`);
    }
    records.push(value);
  }
  const [start, ...rest] = records;
  return start?.type === 'start' ? { ok: true, records: [start, ...rest] } : damaged('holds no record');
}

function isRecord(value: unknown): value is LogRecord {
  return z.validate(logRecord, value);
}

function parseLine(line: string): Record<string, unknown> | null {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}
