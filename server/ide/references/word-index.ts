import { COMPOSER_SUFFIX, roleOf } from '../../catalog/file-roles.ts';
import { childPath } from '../../catalog/paths.ts';
import type { RepositoryScan } from '../../catalog/repository-scan.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { finish, walk, type Steps } from '../../catalog/walk.ts';
import { writtenPaths } from '../../syntax/path-mentions.ts';
import { possibleSkills } from '../../syntax/skill-mentions.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { bodyOf, proseOf, sourceAt, type Source } from './pages.ts';

/** `all` takes in the Markdown that is none of ours. It is read only when the user asks for references or a change. */
export type Reach = 'ours' | 'all';

/** For each file, the names of skills, files and folders that it may refer to, with `/` around each. */
const wordsByFile = new WeakMap<TextFile, string>();
const pathsByScan = new WeakMap<RepositoryScan, Record<Reach, readonly string[]>>();

/** The sources that may refer to a skill, file or folder of one of these names. */
export function sourcesWith(snapshot: Snapshot, names: readonly string[], reach: Reach): Source[] {
  const words = [...new Set(names)].map((name) => `/${name.normalize()}/`);
  // A link may escape any other character, and write an accent in either form.
  const spellings = [...new Set(names)].map((name) => /^[A-Za-z\d.-]*(?!\p{M})/u.exec(name)?.[0] ?? '');
  const sources: Source[] = [];
  for (const each of searchedPaths(snapshot, reach)) {
    const file = snapshot.files.read(each);
    if (!file) continue;
    const isIndexed = wordsByFile.has(file);
    if (!isIndexed && !spellings.some((spelling) => file.text.includes(spelling))) continue;
    const known = wordsOf(snapshot, file);
    // Composers are few, and what their words mean is for the planner to say.
    const fits = each.endsWith(COMPOSER_SUFFIX) || words.some((word) => known.includes(word));
    const source = fits && sourceAt(snapshot, each);
    if (source) sources.push(source);
  }
  return sources;
}

/** Searching needs no index, but with one it reads no text. */
export function* indexWords(snapshot: Snapshot): Steps<void> {
  for (const each of searchedPaths(snapshot, 'ours')) {
    const file = snapshot.files.read(each);
    if (file && !wordsByFile.has(file)) yield void wordsOf(snapshot, file);
  }
}

/** The repository's files, and those of the roots, which Git may ignore or which lie at home. Links are left out. */
export function searchedPaths(snapshot: Snapshot, reach: Reach): readonly string[] {
  const { files } = snapshot;
  const scan = snapshot.repositoryScan();
  let known = pathsByScan.get(scan);
  if (!known) {
    const { skill, markdown, guide, composer, sidecar } = scan.paths;
    const paths = new Set([skill, markdown, guide, composer, sidecar].flat());
    const visit = (folder: string, name: string): unknown =>
      roleOf(folder, name) && paths.add(childPath(folder, name));
    for (const root of snapshot.rootScan().roots) finish(walk(files, root.folder, undefined, { visit }));
    const all = [...paths].filter((each) => files.kindOf(each) !== 'link');
    pathsByScan.set(scan, (known = { all, ours: all.filter((each) => snapshot.documentAt(each)) }));
  }
  return known[reach];
}

function wordsOf(snapshot: Snapshot, file: TextFile): string {
  let known = wordsByFile.get(file);
  if (known === undefined) {
    const source = sourceAt(snapshot, file.path);
    const words = (source ? wordsIn(source) : []).flatMap((word) => [
      ...word.split('/'),
      word.slice(word.indexOf(':') + 1),
    ]);
    wordsByFile.set(file, (known = ['', ...new Set(words), ''].join('/').normalize()));
  }
  return known;
}

function wordsIn(source: Source): string[] {
  const body = bodyOf(source);
  return [
    ...(source.kind === 'skill' ? source.skill.declarations : []).map(({ name }) => name),
    ...proseOf(source).flatMap((page) => possibleSkills(page).map(({ name }) => name)),
    ...(body ? writtenPaths(body) : []).map((written) => written.path),
  ];
}
