import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { failure, messageOf, type Failure } from '../../shared/failure.ts';
import type { ConversationStorage, LogFile } from '../conversation/storage.ts';

const LOCK_NAME = /^writer-(\d+)\.lock$/;

/** The folders that this process holds, for two of its workspaces are two writers as well. */
const held = new Set<string>();

export const conversationStorage: ConversationStorage = {
  async openLog(file, mode) {
    const folder = path.dirname(file);
    const lock = lockOf(folder, process.pid);
    const busy = (where: string, more = ''): Failure =>
      failure(
        'conversation-busy',
        `Conversation ${path.basename(folder)} is open in ${where}. Close it there, or start another with /new.${more}`,
      );
    if (held.has(folder)) return busy('another workspace');
    held.add(folder);
    const unlock = async (): Promise<void> => {
      await fs.rm(lock, { force: true }).catch(() => {});
      held.delete(folder);
    };
    try {
      if (mode === 'create') await fs.mkdir(folder, { recursive: true, mode: 0o700 });
      // Each writer declares itself and then looks for others, so that two never both go on.
      await fs.writeFile(lock, '', { mode: 0o600 });
      const rival = await findRival(folder);
      if (rival !== undefined) {
        await unlock();
        return busy(
          `another process (${rival})`,
          ` If that is no skillwright, delete ${lockOf(folder, rival)}`,
        );
      }
      const handle = await fs.open(file, mode === 'create' ? 'wx+' : 'r+', 0o600);
      if (mode === 'create') await Promise.all([folder, path.dirname(folder)].map(syncFolder));
      return { ok: true, file: logFile(handle, await handle.readFile(), unlock) };
    } catch (error) {
      await unlock();
      return mode === 'resume' && (error as NodeJS.ErrnoException).code === 'ENOENT'
        ? failure('unknown-conversation', `There is no conversation ${path.basename(folder)}.`)
        : failure('log-failed', `Could not open ${file}: ${messageOf(error)}`);
    }
  },

  async list(folder, logName) {
    const ids = await fs.readdir(folder).catch(() => []);
    const found = await Promise.all(
      ids.map((id) =>
        fs.stat(path.join(folder, id, logName)).then(
          ({ mtime }) => [{ id, written: mtime }],
          () => [],
        ),
      ),
    );
    return found.flat().sort((a, b) => b.written.getTime() - a.written.getTime());
  },

  async head(file, count) {
    const lines: string[] = [];
    const handle = await fs.open(file).catch(() => undefined);
    try {
      for await (const line of handle?.readLines() ?? []) if (lines.push(line) === count) break;
    } finally {
      await handle?.close();
    }
    return lines;
  },

  writeTranscript: (file, text, mode) =>
    fs.writeFile(file, text, { flag: mode === 'append' ? 'a' : 'w', mode: 0o600 }),
};

function lockOf(folder: string, pid: number): string {
  return path.join(folder, `writer-${pid}.lock`);
}

function logFile(handle: fs.FileHandle, bytes: Buffer, unlock: () => Promise<void>): LogFile {
  let end = bytes.lastIndexOf('\n') + 1;
  let size = bytes.length;
  return {
    text: bytes.toString('utf8', 0, end),
    async append(lines) {
      // A process id means nothing to a writer on another machine, or in another container.
      if ((await handle.stat()).size !== size) throw new Error('another program has changed it');
      const added = Buffer.from(lines);
      try {
        if (size > end) await handle.truncate(end);
        for (let done = 0; done < added.length;) {
          done += (await handle.write(added, done, added.length - done, end + done)).bytesWritten;
        }
        await handle.datasync();
        end += added.length;
      } catch (error) {
        await handle.truncate(end);
        throw error;
      } finally {
        size = end;
      }
    },
    async close() {
      await handle.close();
      await unlock();
    },
  };
}

/** The id of another live process that holds the log. Editors kill their servers, so dead ones are swept. */
async function findRival(folder: string): Promise<number | undefined> {
  const bootedAt = Date.now() - os.uptime() * 1000;
  for (const name of await fs.readdir(folder)) {
    const pid = Number(LOCK_NAME.exec(name)?.[1]);
    if (!pid || pid === process.pid) continue;
    const lock = path.join(folder, name);
    const taken = await fs.stat(lock).catch(() => undefined);
    if (taken && taken.mtimeMs > bootedAt && isAlive(pid)) return pid;
    await fs.rm(lock, { force: true });
  }
  return undefined;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    // A process that we may not signal is another user's, so it is no writer of this user's files.
    return false;
  }
}

/** A new file survives a power cut only once its folder is synced. Windows has no such call. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await fs.open(folder);
  await handle.sync().finally(() => handle.close());
}
