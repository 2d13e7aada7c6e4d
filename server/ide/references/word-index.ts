import { COMPOSER_SUFFIX, roleOf } from '../../catalog/file-roles.ts';
import { childPath } from '../../catalog/paths.ts';
import type { RepositoryScan } from '../../catalog/repository-scan.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { finish, walk, type Steps } from '../../catalog/walk.ts';
import { memoize } from '../../syntax/memo.ts';
import { writtenPaths } from '../../syntax/path-mentions.ts';
import { possibleSkills } from '../../syntax/skill-mentions.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { bodyOf, proseOf, sourceAt, type Source } from './pages.ts';

/** `all` takes in the Markdown that is none of ours. It is read only when the user asks for references or a change. */
export type Reach = 'ours' | 'all';

const FILES_PER_STEP = 16;

/** For each file, the names of skills, files and folders that it may refer to, with `/` around each. */
const wordsByFile = new WeakMap<TextFile, string>();
const pathsByScan = new WeakMap<RepositoryScan, Record<Reach, readonly string[]>>();
/** An editor asks for the same lenses after every keystroke, so a search is repeated only in what was edited. */
const searchesSince = memoize<object, Map<string, readonly string[]>>(() => new Map());

/** The sources that may refer to a skill, file or folder of one of these names. */
export function sourcesWith(snapshot: Snapshot, names: readonly string[], reach: Reach): Source[] {
  return finish(searchWords(snapshot, names, reach)).flatMap((each) => sourceAt(snapshot, each) ?? []);
}

/** The paths of those sources. */
export function* searchWords(
  snapshot: Snapshot,
  names: readonly string[],
  reach: Reach,
): Steps<readonly string[]> {
  const fits = searchFor(snapshot, [...new Set(names)]);
  const paths = yield* listSearched(snapshot, reach);
  const { start, edited } = snapshot.history;
  const key = [reach, ...names].join('/');
  const earlier = searchesSince(start).get(key);
  if (earlier && edited.every((each) => earlier.includes(each) || !fits(each))) return earlier;
  const found: string[] = [];
  for (const [index, each] of paths.entries()) {
    if (fits(each)) found.push(each);
    if (index % FILES_PER_STEP === 0) yield;
  }
  searchesSince(start).set(key, found);
  return found;
}

/** Searching needs no index, but with one it reads no text. */
export function* indexWords(snapshot: Snapshot): Steps<void> {
  for (const each of yield* listSearched(snapshot, 'ours')) {
    const file = snapshot.files.read(each);
    yield void (file && !each.endsWith(COMPOSER_SUFFIX) && wordsOf(snapshot, file));
  }
}

/** The repository's files, and those of the roots, which Git may ignore or which lie at home. Links are left out. */
export function searchedPaths(snapshot: Snapshot, reach: Reach): readonly string[] {
  return finish(listSearched(snapshot, reach));
}

function* listSearched(snapshot: Snapshot, reach: Reach): Steps<readonly string[]> {
  const { files } = snapshot;
  const scan = snapshot.repositoryScan();
  const known = pathsByScan.get(scan);
  if (known) return known[reach];
  const { skill, markdown, guide, composer, sidecar } = scan.paths;
  const paths = new Set(skill.concat(markdown, guide, composer, sidecar));
  const visit = (folder: string, name: string): unknown =>
    roleOf(folder, name) && paths.add(childPath(folder, name));
  for (const root of snapshot.rootScan().roots) yield* walk(files, root.folder, undefined, { visit });
  const listed: Record<Reach, string[]> = { all: [], ours: [] };
  for (const each of paths) {
    if (files.kindOf(each) === 'link') continue;
    listed.all.push(each);
    if (snapshot.documentAt(each)) listed.ours.push(each);
    yield;
  }
  pathsByScan.set(scan, listed);
  return listed[reach];
}

function searchFor(snapshot: Snapshot, names: readonly string[]): (filePath: string) => boolean {
  const words = names.map((name) => name.normalize());
  // A link may escape any other character, and write an accent in either form.
  const spellings = names.map((name) => /^[A-Za-z\d.-]*(?!\p{M})/u.exec(name)?.[0] ?? '');
  return (filePath) => {
    const file = snapshot.files.read(filePath);
    if (!file) return false;
    const indexed = wordsByFile.get(file);
    if (indexed === undefined && !spellings.some((spelling) => file.text.includes(spelling))) return false;
    // Composers are few, and what their words mean is for the planner to say.
    if (filePath.endsWith(COMPOSER_SUFFIX)) return true;
    const known = indexed ?? wordsOf(snapshot, file);
    // The first test is the quicker by far, as `/` is the commonest character here.
    return words.some((word) => known.includes(word) && known.includes(`/${word}/`));
  };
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
