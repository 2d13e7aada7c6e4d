import path from 'node:path';
import type { Bindings } from '../catalog/bindings.ts';
import type { Files } from '../catalog/files.ts';
import { IGNORE_FILE_NAME } from '../catalog/git-ignore.ts';
import { foldersUpFrom } from '../catalog/paths.ts';
import { MANIFEST_FILE_NAME } from '../catalog/plugin.ts';
import { BufferOverlay } from './buffer-overlay.ts';
import { DiskCache } from './disk-cache.ts';
import type { Disk, Watcher } from './ports.ts';

/** Files whose content decides where skills are found. */
const SHAPES_LAYOUT = new Set([IGNORE_FILE_NAME, MANIFEST_FILE_NAME]);

/** The files of a process. Its workspaces share one store, as they share the skills at home. */
export class FileStore {
  readonly #cache: DiskCache;
  readonly #overlay: BufferOverlay;
  readonly #diskListeners = new Set<() => void>();
  readonly #bindings = new Map<string, Bindings>();
  /** The revision of each buffer's last edit, since the last change of any other kind. */
  readonly #edits = new Map<string, number>();
  #onlyEditedSince = 0;
  #revision = 0;
  #savedRevision = 0;
  #layoutRevision = 0;

  constructor(disk: Disk, watcher?: Watcher) {
    this.#cache = new DiskCache(disk, watcher);
    this.#overlay = new BufferOverlay(this.#cache);
  }

  /** What is on disk. Invocation reads this. */
  get saved(): Files {
    return this.#cache;
  }

  /** With open buffers on top. Analysis reads this. */
  get live(): Files {
    return this.#overlay;
  }

  isOpen(file: string): boolean {
    return this.#overlay.has(file);
  }

  /** Grows with every change. */
  get revision(): number {
    return this.#revision;
  }

  /** Grows with every change on disk, and not with typing. */
  get savedRevision(): number {
    return this.#savedRevision;
  }

  /** Grows when a walk may find other files than before. */
  get layoutRevision(): number {
    return this.#layoutRevision;
  }

  /** `undefined` closes the buffer. */
  setBuffer(file: string, text: string | undefined): void {
    const opensOrCloses = this.#overlay.has(file) !== (text !== undefined);
    this.#overlay.set(file, text);
    this.#edits.set(file, ++this.#revision);
    if (opensOrCloses && !this.#cache.kindOf(file)) {
      this.#layoutRevision++;
      this.#forgetEdits();
    }
  }

  /** The buffers whose texts have changed since a revision. Undefined where more than that has changed. */
  editedSince(revision: number): string[] | undefined {
    if (revision < this.#onlyEditedSince) return undefined;
    return [...this.#edits].flatMap(([file, editedAt]) => (editedAt > revision ? file : []));
  }

  /** Those of the draft being written in a composer. They outlast its buffer. */
  bindingsOf(composer: string): Bindings | undefined {
    return this.#bindings.get(composer);
  }

  /** `undefined` once the draft has been sent. */
  setBindings(composer: string, bindings: Bindings | undefined): void {
    if (bindings) this.#bindings.set(composer, bindings);
    else this.#bindings.delete(composer);
  }

  /** Looks at the disk again for these paths. What has not changed keeps its parse. */
  refresh(paths: Iterable<string>): void {
    const change = this.#cache.refresh(paths);
    if (!change.isStructural && change.paths.length === 0) return;
    this.#revision++;
    this.#savedRevision++;
    this.#forgetEdits();
    if (change.isStructural || change.paths.some((file) => SHAPES_LAYOUT.has(path.basename(file)))) {
      this.#layoutRevision++;
    }
    for (const listener of this.#diskListeners) listener();
  }

  /** Shows a write of our own at once, with the folders that it made, rather than when the watcher reports it. */
  refreshWritten(file: string): void {
    const folders = [...foldersUpFrom(path.dirname(file))];
    this.refresh([file, ...folders.filter((folder) => this.#cache.kindOf(folder) === undefined)]);
  }

  onDiskChange(listener: () => void): void {
    this.#diskListeners.add(listener);
  }

  #forgetEdits(): void {
    this.#edits.clear();
    this.#onlyEditedSince = this.#revision;
  }
}
