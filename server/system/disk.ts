import fs from 'node:fs';
import type { Disk } from '../app/ports.ts';
import type { EntryKind } from '../catalog/files.ts';
import { faultyFile, fileFromBytes, type FileFault } from '../syntax/text-file.ts';
import { noteFileRead } from './compiler-tuning.ts';

const REASONS: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ELOOP: 'it is a link in a loop',
  ENXIO: 'it is a socket or a device, not a file',
};

export const disk: Disk = {
  list: (folder) =>
    attempt(() => {
      const listing = new Map<string, EntryKind>();
      for (const entry of fs.readdirSync(folder, { withFileTypes: true }))
        listing.set(entry.name, kindOf(entry));
      return listing;
    }),

  kindOf(path) {
    const stats = attempt(() => fs.lstatSync(path, { throwIfNoEntry: false }));
    return stats && kindOf(stats);
  },

  realPath: (path) => attempt(() => fs.realpathSync.native(path)),

  fingerprint(path) {
    const stats = attempt(() => fs.lstatSync(path, { throwIfNoEntry: false }));
    return stats && fingerprintOf(stats);
  },

  read(path, maxBytes) {
    noteFileRead();
    let descriptor: number | undefined;
    try {
      // Without O_NONBLOCK, opening a pipe waits for a writer.
      descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
      const stats = fs.fstatSync(descriptor);
      const fault = faultOf(stats, maxBytes);
      const file = fault ? faultyFile(path, fault) : fileFromBytes(path, readBytes(descriptor, stats.size));
      return { file, fingerprint: fingerprintOf(stats) };
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
      const file = faultyFile(path, { kind: 'unreadable', reason: REASONS[code] ?? message });
      return { file, fingerprint: disk.fingerprint(path) };
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  },
};

const sharedBytes = Buffer.allocUnsafeSlow(128 * 1024);

/** Valid until the next call. Most files fit one buffer, which spares an allocation and a second `fstat`. */
function readBytes(descriptor: number, size: number): Buffer {
  const length =
    size < sharedBytes.length ? fs.readSync(descriptor, sharedBytes, 0, sharedBytes.length, 0) : -1;
  return length === size ? sharedBytes.subarray(0, length) : fs.readFileSync(descriptor);
}

function attempt<Value>(act: () => Value): Value | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

function kindOf(entry: fs.Dirent | fs.Stats): EntryKind {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

function faultOf(stats: fs.Stats, maxBytes: number): FileFault | undefined {
  if (stats.isFile()) return stats.size > maxBytes ? { kind: 'too-large', size: stats.size } : undefined;
  const what = stats.isDirectory() ? 'a folder' : stats.isFIFO() ? 'a pipe' : 'a device';
  return { kind: 'unreadable', reason: `it is ${what}, not a file` };
}

// The change time catches a rewrite that restores the modification time, and a change of permissions.
function fingerprintOf({ ino, size, mtimeMs, ctimeMs }: fs.Stats): string {
  return `${ino}:${size}:${mtimeMs}:${ctimeMs}`;
}
