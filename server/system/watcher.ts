import fs from 'node:fs';
import path from 'node:path';
import type { Watcher } from '../app/ports.ts';
import { isWithin } from '../catalog/paths.ts';

/** Long enough to gather the events of one save. */
const BATCH_MILLISECONDS = 20;

/** Linux can only watch folder by folder. Elsewhere that is the slow way, and on Windows it blocks renames. */
const WATCHES_TREES = process.platform !== 'linux';

export function createWatcher(
  onChange: (paths: readonly string[]) => void,
  onFault: (message: string) => void,
): Watcher {
  const watches = new Map<string, fs.FSWatcher>();
  const trees = new Set<string>();
  let changed = new Set<string>();
  let hasReportedFault = false;

  function report(target: string): void {
    if (changed.size === 0) setTimeout(flush, BATCH_MILLISECONDS);
    changed.add(target);
  }

  function flush(): void {
    const paths = [...changed];
    changed = new Set();
    onChange(paths);
  }

  function watch(folder: string, recursive: boolean): boolean {
    if (watches.has(folder)) return true;
    try {
      const watcher = fs.watch(folder, { recursive }, (_event, name) => {
        // A folder that is itself moved or removed is reported under its own name.
        if (name === null || name === path.basename(folder)) report(folder);
        if (name !== null) report(path.join(folder, name));
      });
      watches.set(
        folder,
        watcher.on('error', () => report(folder)),
      );
      return true;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if ((code === 'ENOSPC' || code === 'EMFILE') && !hasReportedFault) {
        hasReportedFault = true;
        onFault(
          `Some folders cannot be watched, so changes made outside the editor may be missed: ${message}`,
        );
      }
      return false;
    }
  }

  return {
    add(folder) {
      const tree = WATCHES_TREES ? [...trees].find((each) => isWithin(each, folder)) : undefined;
      return tree === undefined ? watch(folder, false) : watch(tree, true) && fs.existsSync(folder);
    },
    expectTree: (folder) => void trees.add(folder),
    removeWhere(isStale) {
      for (const [folder, watcher] of watches) {
        if (isStale(folder) && watches.delete(folder)) watcher.close();
      }
    },
  };
}
