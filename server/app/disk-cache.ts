import { LIMITS } from '../../shared/limits.ts';
import { COMPOSER_SUFFIX } from '../catalog/file-roles.ts';
import type { EntryKind, Files, Listing } from '../catalog/files.ts';
import { foldersUpFrom, nameOf, parentOf } from '../catalog/paths.ts';
import { BASELINE_FILE } from '../lint/baseline.ts';
import { faultyFile, type TextFile } from '../syntax/text-file.ts';
import type { Disk, Watcher } from './ports.ts';

export interface DiskChange {
  /** Files that were read before and now differ. */
  readonly paths: readonly string[];
  /** Whether anything that was looked for has come or gone. */
  readonly isStructural: boolean;
}

export function sizeLimitOf(file: string): number {
  // A baseline grows with its repository.
  if (file.endsWith(BASELINE_FILE)) return LIMITS.baselineBytes;
  return file.endsWith(COMPOSER_SUFFIX) ? LIMITS.promptBytes : LIMITS.fileBytes;
}

/**
 * The saved files, remembered until `refresh` finds them changed.
 * Exactly what was looked at is watched, so a root that does not exist yet is, and an ignored build folder is not.
 */
export class DiskCache implements Files {
  readonly #disk: Disk;
  readonly #watcher: Watcher | undefined;
  readonly #listings = new Map<string, Listing | undefined>();
  readonly #kinds = new Map<string, EntryKind | undefined>();
  readonly #realPaths = new Map<string, string | undefined>();
  readonly #contents = new Map<string, NonNullable<ReturnType<Disk['read']>>>();
  readonly #links = new Map<string, { target: TextFile | undefined; file: TextFile }>();
  /** The watched folders and all above them. Below any other folder, nothing is cached. */
  readonly #entered = new Set<string>();

  constructor(disk: Disk, watcher?: Watcher) {
    this.#disk = disk;
    this.#watcher = watcher;
  }

  list(folder: string): Listing | undefined {
    return remember(this.#listings, folder, () => {
      this.#watch(folder);
      return this.#disk.list(folder);
    });
  }

  kindOf(target: string): EntryKind | undefined {
    const folder = parentOf(target);
    const listing = this.#listings.get(folder);
    if (listing && folder !== target) return listing.get(nameOf(target));
    return remember(this.#kinds, target, () => {
      if (folder !== target) this.#watch(folder);
      return this.#disk.kindOf(target);
    });
  }

  realPath(target: string): string | undefined {
    return remember(this.#realPaths, target, () => this.kindOf(target) && this.#disk.realPath(target));
  }

  read(file: string): TextFile | undefined {
    const cached = this.#contents.get(file);
    if (cached) return cached.file;
    const kind = this.kindOf(file);
    if (kind === 'link') return this.#readLink(file);
    const content = kind && this.#disk.read(file, sizeLimitOf(file));
    if (content) this.#contents.set(file, content);
    return content?.file;
  }

  release(file: string): void {
    // `refresh` reports only changes to what is remembered.
    if (!this.#watcher) this.#contents.delete(file);
  }

  /** Looks at these paths again, and at everything below those that are folders. */
  refresh(targets: Iterable<string>): DiskChange {
    const paths: string[] = [];
    const staleTrees = new Set<string>();
    const staleListings: string[] = [];
    let isStructural = false;
    const checkContent = (file: string): void => {
      const cached = this.#contents.get(file);
      if (!cached || cached.fingerprint === this.#disk.fingerprint(file)) return;
      this.#contents.delete(file);
      paths.push(file);
    };

    for (const target of targets) {
      checkContent(target);
      const folder = parentOf(target);
      const wasSeen = this.#listings.get(folder) !== undefined || this.#kinds.has(target);
      const before = wasSeen ? this.kindOf(target) : undefined;
      const now = this.#disk.kindOf(target);
      if (wasSeen && before !== now) {
        isStructural = true;
        staleListings.push(folder);
        this.#kinds.delete(target);
      }
      // A busy neighbour, such as another program's folder in /tmp, must not cost a pass over the cache.
      if (this.#watcher && !wasSeen && !this.#entered.has(target)) continue;
      if (before !== 'file' && now !== 'file') staleTrees.add(target);
      else if (wasSeen && before !== now && before !== undefined && now !== undefined) staleTrees.add(target);
    }
    for (const folder of staleListings) this.#listings.delete(folder);

    if (staleTrees.size > 0) {
      const isStale = (target: string): boolean => {
        for (const folder of foldersUpFrom(target)) if (staleTrees.has(folder)) return true;
        return false;
      };
      for (const cache of [this.#listings, this.#kinds]) {
        for (const key of cache.keys()) if (isStale(key)) isStructural = cache.delete(key);
      }
      this.#watcher?.removeWhere(isStale);
      for (const file of this.#contents.keys()) {
        if (!isStale(file)) continue;
        // Asked for its side effect: a file that stays cached must stay watched.
        this.kindOf(file);
        checkContent(file);
      }
    }
    if (isStructural) this.#realPaths.clear();
    return { paths, isStructural };
  }

  #readLink(link: string): TextFile {
    const targetPath = this.realPath(link);
    const target = targetPath === undefined ? undefined : this.read(targetPath);
    const known = this.#links.get(link);
    if (known && known.target === target) return known.file;
    const file = target
      ? { ...target, path: link }
      : faultyFile(link, { kind: 'unreadable', reason: 'it is a link that leads nowhere or in a loop' });
    this.#links.set(link, { target, file });
    return file;
  }

  /** A missing folder is watched through the nearest one above it. */
  #watch(folder: string): void {
    if (!this.#watcher) return;
    for (const each of foldersUpFrom(folder)) {
      if (this.#entered.has(each)) break;
      this.#entered.add(each);
    }
    if (!this.#watcher.add(folder)) this.kindOf(folder);
  }
}

function remember<Value>(
  cache: Map<string, Value | undefined>,
  key: string,
  find: () => Value | undefined,
): Value | undefined {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known;
  const found = find();
  cache.set(key, found);
  return found;
}
