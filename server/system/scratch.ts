import { spawn } from 'node:child_process';
import fs from 'node:fs/promises';
import path from 'node:path';

const REMOVAL = { recursive: true, force: true, maxRetries: 5 };

// Its input closes however we end. The pause lets a program that was writing there end too.
const JANITOR = `process.stdin.resume().on('close', () =>
  setTimeout(fs.rmSync, 200, process.argv[1], ${JSON.stringify(REMOVAL)}))`;

export async function withScratchFolder<Result>(
  prefix: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  await fs.mkdir(path.dirname(prefix), { recursive: true });
  const folder = await fs.mkdtemp(prefix);
  const janitor = spawn(process.execPath, ['-e', JANITOR, folder], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  }).on('error', () => {});
  try {
    return await work(folder);
  } finally {
    await fs.rm(folder, REMOVAL).finally(() => janitor.kill());
  }
}
