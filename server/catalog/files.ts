import type { TextFile } from '../syntax/text-file.ts';

export type EntryKind = 'file' | 'folder' | 'link' | 'other';
export type Listing = ReadonlyMap<string, EntryKind>;

/**
 * All that analysis knows of the file system. Paths are absolute.
 * Answers are cached, so asking again is cheap and an unchanged file is the same object.
 */
export interface Files {
  /** Undefined where the folder is missing or unreadable. Names are in their exact case on every system. */
  list(folder: string): Listing | undefined;
  /** A link at the end of the path is not followed. */
  kindOf(path: string): EntryKind | undefined;
  /** Undefined where the path leads nowhere. */
  realPath(path: string): string | undefined;
  /** Follows links. Undefined where nothing is there. */
  read(path: string): TextFile | undefined;
  /** Says that a file's text need not be kept. */
  release?(path: string): void;
}

/** What a path leads to, through any links. */
export function targetKindOf(files: Files, path: string): EntryKind | undefined {
  const kind = files.kindOf(path);
  if (kind !== 'link') return kind;
  const target = files.realPath(path);
  return target === undefined ? undefined : files.kindOf(target);
}
