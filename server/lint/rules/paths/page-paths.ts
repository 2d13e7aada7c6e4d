import { parentOf } from '../../../catalog/paths.ts';
import { nameIn, resolvePath, type Resolution } from '../../../catalog/file-references.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { memoize, memoizeLast } from '../../../syntax/memo.ts';
import { writtenPaths, type WrittenPath } from '../../../syntax/path-mentions.ts';
import type { Span } from '../../../syntax/span.ts';
import type { Page } from '../../rule.ts';

export interface ResolvedPath {
  readonly written: WrittenPath;
  readonly resolution: Resolution;
}

export const CONVENTIONAL_FOLDERS: ReadonlySet<string> = new Set([
  'references',
  'reference',
  'resources',
  'assets',
  'scripts',
  'templates',
  'examples',
]);

const pathsByPage = memoize((snapshot: Snapshot) =>
  memoizeLast((page: Page): ResolvedPath[] =>
    writtenPaths(page, page.file === page.skill.file ? 'any' : 'pages-and-scripts')
      .filter(
        (written) =>
          written.isLink || mayBeBundled(snapshot, page, written) || isSaidToBeBeside(page, written.span),
      )
      .map((written) => ({ written, resolution: resolvePath(snapshot, page, written) })),
  ),
);

/** Most paths in prose are the user's, and one look at their first name tells. */
function mayBeBundled(
  { files }: Snapshot,
  { file, skill }: Page,
  { path: written, base }: WrittenPath,
): boolean {
  const slash = written.indexOf('/');
  const first = slash < 0 ? written : written.slice(0, slash);
  if (base || first === '.' || first === '..' || CONVENTIONAL_FOLDERS.has(first)) return true;
  const holdsIt = (folder: string): boolean => {
    const listing = files.list(folder);
    return listing !== undefined && nameIn(listing, first) !== undefined;
  };
  return holdsIt(skill.folder) || (file !== skill.file && holdsIt(parentOf(file.path)));
}

/** On a line that ends in a colon, "this folder" is the one that follows. */
const SAYS_BESIDE =
  /[`*]* \(?(?:in|from) (?:this(?!.{0,300}: *\r?\n)|(?:this|the) skill(?:['’]s)?(?: own)?) (?:folder|directory)\b/y;

/** Whether the words after a path place it in the skill's folder. */
export function isSaidToBeBeside({ file }: Page, { end }: Span): boolean {
  SAYS_BESIDE.lastIndex = end;
  return SAYS_BESIDE.test(file.text);
}

/** One pass over a page serves every rule about files. Each confirms only the paths that it would report. */
export function pathsOf(snapshot: Snapshot, page: Page): readonly ResolvedPath[] {
  return pathsByPage(snapshot)(page);
}

const STAND_IN =
  /[{}<>$*[\]|…]|\.\.\.|(?:^|\/)(?:path\/to\/|(?:my|your|some)[-_]|(?:foo|bar|baz|[a-z]|x+|xyz|name|file|filename|file-name|example|topic|script)\d?(?:\.|\/))/i;

/** Whether a path only shows what a path would look like. */
export function isStandIn(written: string): boolean {
  return STAND_IN.test(written) || /[a-z_-](?:N+|X+)[._-]|YYYY|NNN|XXX/.test(written);
}

/** A bundled page that is copied into the user's project, where its links are meant to work. */
export function isTemplate({ file, skill }: Page): boolean {
  return /template|skeleton|boilerplate|(?:^|[\\/])(?:assets|examples?|samples?)[\\/]/i.test(
    file.path.slice(skill.folder.length),
  );
}
