import { isWithin, relativePath } from '../catalog/paths.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { memoize } from '../syntax/memo.ts';

const matchersOf = memoize((globs: readonly string[]) => {
  // Loaded here, as most workspaces ignore nothing.
  const micromatch = require('micromatch') as typeof import('micromatch');
  const folders = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, '')).filter((glob) => glob !== '');
  return folders
    .flatMap((glob) => [glob, `${glob}/**`])
    .map((glob) => micromatch.matcher(glob, { dot: true, nonegate: true }));
});

/** Whether the `ignore` setting leaves this file unlinted. References to it still resolve. */
export function isIgnoredBySettings({ settings, project }: Snapshot, path: string): boolean {
  if (!settings.ignore?.length || !isWithin(project, path)) return false;
  const relative = relativePath(project, path);
  return matchersOf(settings.ignore).some((matches) => matches(relative));
}
