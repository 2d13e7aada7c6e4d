import path from 'node:path';
import type { EntryKind, Files, Listing } from '../catalog/files.ts';
import { foldersUpFrom } from '../catalog/paths.ts';
import { faultyFile, fileFromText, type TextFile } from '../syntax/text-file.ts';
import { sizeLimitOf } from './disk-cache.ts';

interface OpenBuffer {
  readonly text: string;
  merged?: { readonly saved: TextFile | undefined; readonly file: TextFile };
}

/** The files as the user sees them: open buffers, saved or not, over what is on disk. */
export class BufferOverlay implements Files {
  readonly #saved: Files;
  readonly #buffers = new Map<string, OpenBuffer>();
  /** What each folder would hold at least, were every buffer saved. */
  #implied = new Map<string, Map<string, EntryKind>>();

  constructor(saved: Files) {
    this.#saved = saved;
  }

  has(file: string): boolean {
    return this.#buffers.has(file);
  }

  /** `undefined` closes the buffer. */
  set(file: string, text: string | undefined): void {
    const wasOpen = this.has(file);
    if (text === undefined) this.#buffers.delete(file);
    else this.#buffers.set(file, { text });
    if (wasOpen !== this.has(file)) this.#implied = impliedEntries(this.#buffers.keys());
  }

  list(folder: string): Listing | undefined {
    const saved = this.#saved.list(folder);
    const implied = this.#implied.get(folder);
    if (!implied) return saved;
    const unsaved = [...implied].filter(([name]) => !saved?.has(name));
    return unsaved.length === 0 ? saved : new Map([...(saved ?? []), ...unsaved]);
  }

  kindOf(target: string): EntryKind | undefined {
    return this.#saved.kindOf(target) ?? this.#implied.get(path.dirname(target))?.get(path.basename(target));
  }

  realPath(target: string): string | undefined {
    return this.#saved.kindOf(target) ? this.#saved.realPath(target) : this.kindOf(target) && target;
  }

  read(file: string): TextFile | undefined {
    const saved = this.#saved.read(file);
    const buffer = this.#buffers.get(file);
    if (!buffer) return saved;
    if (!buffer.merged || buffer.merged.saved !== saved)
      buffer.merged = { saved, file: merge(file, buffer.text, saved) };
    return buffer.merged.file;
  }

  release(file: string): void {
    this.#saved.release?.(file);
  }
}

/** An editor hides the encoding and the byte order mark, and writes both back on saving. */
function merge(file: string, text: string, saved: TextFile | undefined): TextFile {
  if (saved && (saved.fault ? saved.fault.kind === 'encoding' : saved.text === text)) return saved;
  const size = Buffer.byteLength(text);
  if (size > sizeLimitOf(file)) return faultyFile(file, { kind: 'too-large', size });
  const typed = fileFromText(file, text);
  return saved?.hasByteOrderMark ? { ...typed, hasByteOrderMark: true } : typed;
}

function impliedEntries(files: Iterable<string>): Map<string, Map<string, EntryKind>> {
  const folders = new Map<string, Map<string, EntryKind>>();
  for (const file of files) {
    for (const entry of foldersUpFrom(file)) {
      const folder = path.dirname(entry);
      if (folder === entry) continue;
      const entries = folders.get(folder) ?? new Map<string, EntryKind>();
      folders.set(folder, entries.set(path.basename(entry), entry === file ? 'file' : 'folder'));
    }
  }
  return folders;
}
