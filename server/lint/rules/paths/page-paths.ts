import { resolvePath, type Resolution } from '../../../catalog/file-references.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { memoize } from '../../../syntax/memo.ts';
import { writtenPaths, type WrittenPath } from '../../../syntax/path-mentions.ts';
import type { Page } from '../../rule.ts';

export interface ResolvedPath {
  readonly written: WrittenPath;
  readonly resolution: Resolution;
}

const pathsByPage = memoize((snapshot: Snapshot) =>
  memoize((page: Page): ResolvedPath[] =>
    writtenPaths(page).map((written) => ({ written, resolution: resolvePath(snapshot, page, written) })),
  ),
);

/** One pass over a page serves every rule about files. Each confirms only the paths that it would report. */
export function pathsOf(snapshot: Snapshot, page: Page): readonly ResolvedPath[] {
  return pathsByPage(snapshot)(page);
}

const STAND_IN =
  /[{}<>$*[\]|…]|\.\.\.|(?:^|\/)(?:path\/to\/|(?:my|your|some)[-_]|(?:foo|bar|baz|[a-z]|x+|xyz|name|file|filename|file-name|example|topic|script)\d?(?:\.|\/))/i;

/** Whether a path only shows what a path would look like. */
export function isStandIn(path: string): boolean {
  return STAND_IN.test(path) || /[a-z_-](?:N+|X+)[._-]|YYYY|NNN|XXX/.test(path);
}

/** A bundled page that is copied into the user's project, where its links are meant to work. */
export function isTemplate({ file, skill }: Page): boolean {
  return /template|skeleton|boilerplate|(?:^|[\\/])(?:assets|examples?|samples?)[\\/]/i.test(
    file.path.slice(skill.folder.length),
  );
}
