import fs from 'node:fs/promises';
import path from 'node:path';
import { lock } from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';
import type { WriteOptions, Writer } from '../app/ports.ts';
import { disk } from './disk.ts';
import { withScratchFolder } from './scratch.ts';

// The retries outlast `stale`, so a lock left by a killed process is taken over.
const LOCK_OPTIONS = {
  realpath: false,
  stale: 5000,
  retries: { retries: 200, minTimeout: 5, maxTimeout: 100, randomize: true },
};

export const writer: Writer = {
  async replace(file, text, options) {
    await makeFolderFor(file, options);
    await writeFileAtomic(file, text, options?.isPrivate ? { mode: 0o600 } : {});
  },

  async update(file, change, options) {
    await makeFolderFor(file, options);
    const release = await lock(file, LOCK_OPTIONS);
    try {
      const text = change(disk.read(file, Infinity)?.file);
      if (text !== undefined) await writer.replace(file, text, options);
    } finally {
      await release();
    }
  },

  async move(from, to) {
    // By the listing, as a file system that ignores case finds `skill.md` under `SKILL.md`.
    if (disk.list(path.dirname(to))?.has(path.basename(to))) throw new Error(`${to} exists already`);
    await makeFolderFor(to, undefined);
    await fs.rename(from, to);
  },

  async link(file, folder, old) {
    if (old !== undefined && disk.kindOf(old) === 'link') await fs.unlink(old);
    await makeFolderFor(file, undefined);
    // Windows lets every user make a junction. Elsewhere the type is ignored.
    await fs.symlink(path.relative(await fs.realpath(path.dirname(file)), folder), file, 'junction');
  },

  makeFolder: async (folder) => void (await fs.mkdir(folder, { recursive: true })),
  removeEmptyFolder: (folder) => fs.rmdir(folder).catch(() => {}),
  withScratchFolder,
};

async function makeFolderFor(file: string, options: WriteOptions | undefined): Promise<void> {
  await fs.mkdir(path.dirname(file), { recursive: true, mode: options?.isPrivate ? 0o700 : undefined });
}
