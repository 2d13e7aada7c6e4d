import { isWithin, relativePath } from '../catalog/paths.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { memoize } from '../syntax/memo.ts';
import { globMatcher } from '../syntax/patterns.ts';

/** Any backslash but one that escapes a bracket or a sign. */
const WINDOWS_SEPARATOR = /\\(?![()[\]{}?!+@])/g;

const matcherOf = memoize((globs: readonly string[]) => {
  const folders = globs
    .map((glob) =>
      glob
        .trim()
        .replace(WINDOWS_SEPARATOR, '/')
        .replace(/^\.?\/|\/$/g, ''),
    )
    .filter((glob) => glob !== '');
  return globMatcher(folders.flatMap((glob) => [glob, `${glob}/**`]));
});

/** Whether the `ignore` setting leaves this file unlinted. References to it still resolve. */
export function isIgnoredBySettings({ settings, project }: Snapshot, path: string): boolean {
  if (!settings.ignore?.length || !isWithin(project, path)) return false;
  return matcherOf(settings.ignore)(relativePath(project, path)) ?? false;
}
