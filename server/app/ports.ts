import type { EngineSettings } from '../../shared/engine-settings.ts';
import type { Environment } from '../catalog/environment.ts';
import type { EntryKind, Listing } from '../catalog/files.ts';
import type { Engine } from '../conversation/engine.ts';
import type { ConversationStorage } from '../conversation/storage.ts';
import type { Processes } from '../prepare/processes.ts';
import type { TextFile } from '../syntax/text-file.ts';

/** The file system, uncached. Nothing here throws or blocks on a pipe. */
export interface Disk {
  list(folder: string): Listing | undefined;
  kindOf(path: string): EntryKind | undefined;
  realPath(path: string): string | undefined;
  /** Differs whenever the content may. */
  fingerprint(path: string): string | undefined;
  read(path: string, maxBytes: number): { file: TextFile; fingerprint: string | undefined } | undefined;
}

export interface Watcher {
  /** Reports changes to the folder's own entries. False where there is no such folder. */
  add(folder: string): boolean;
  /** Says that most folders below this one will be added, which some systems can watch as one. */
  expectTree(folder: string): void;
  removeWhere(isStale: (folder: string) => boolean): void;
}

export interface WriteOptions {
  /** Makes the file, and any folder made for it, the user's alone. */
  readonly isPrivate?: boolean;
}

/** Each write makes missing folders, and replaces the file by a rename, so a reader sees the old or the new. */
export interface Writer {
  replace(path: string, text: string, options?: WriteOptions): Promise<void>;
  /** Holds a lock from the read to the write. `change` gives undefined to leave the file as it is. */
  update(
    path: string,
    change: (current: TextFile | undefined) => string | undefined,
    options?: WriteOptions,
  ): Promise<void>;
  /** Renames a file or folder. It throws rather than replace anything. */
  move(from: string, to: string): Promise<void>;
  /** Makes a relative symbolic link to a folder. It throws rather than replace anything but the link `old`. */
  link(path: string, folder: string, old?: string): Promise<void>;
  makeFolder(path: string): Promise<void>;
  /** Does nothing where the folder holds anything. */
  removeEmptyFolder(path: string): Promise<void>;
  /** Makes a new folder whose path starts with `prefix`. It is deleted after the work, even if we are killed. */
  withScratchFolder<Result>(prefix: string, work: (folder: string) => Promise<Result>): Promise<Result>;
}

/** The outside world. `main.ts` supplies the real one. */
export interface Ports {
  readonly environment: Environment;
  readonly disk: Disk;
  readonly writer: Writer;
  readonly processes: Processes;
  conversationStorage(): Promise<ConversationStorage>;
  createEngine(settings: EngineSettings): Promise<Engine>;
  createWatcher(onChange: (paths: readonly string[]) => void, onFault: (message: string) => void): Watcher;
}
