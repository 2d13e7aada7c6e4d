import path from 'node:path';
import { leadsToFile } from '../../catalog/file-references.ts';
import { roleOf } from '../../catalog/file-roles.ts';
import { childPath, isWithin } from '../../catalog/paths.ts';
import type { RepositoryScan } from '../../catalog/repository-scan.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { finish, walk } from '../../catalog/walk.ts';
import { memoize } from '../../syntax/memo.ts';
import { writtenPaths } from '../../syntax/path-mentions.ts';
import { possibleSkills } from '../../syntax/skill-mentions.ts';
import type { Skill } from '../../syntax/skill.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import type { Place } from '../place.ts';
import { bodyOf, fileReferencesIn, proseOf, sourceAt, type Source } from './pages.ts';
import { namesIn, skillLinksIn, type SkillReference } from './skill-references.ts';

/** The skill, and the copies of it that the project keeps for other agents or plugins. */
export function withCopies(snapshot: Snapshot, skill: Skill): Skill[] {
  if (!isWithin(snapshot.project, skill.path)) return [skill];
  const tail = skill.path.slice(path.dirname(skill.folder).length);
  const copies = searchedPaths(snapshot)
    .filter((each) => each.endsWith(tail) && isWithin(snapshot.project, each))
    .flatMap((each) => snapshot.skillAt(each) ?? [])
    .filter(({ source, text }) => source !== skill.source && text === skill.text);
  return [skill, ...copies];
}

/** Every reference that can mean only this skill or a copy of it, in open and unopened files. */
export function referencesTo(snapshot: Snapshot, skill: Skill): SkillReference[] {
  const sources = new Set(withCopies(snapshot, skill).map(({ source }) => source));
  const { rawName } = skill;
  const folderName = path.basename(skill.folder);
  return sourcesHolding(snapshot, [rawName, folderName])
    .flatMap((source) => [
      ...(mayName(source, rawName) ? namesIn(snapshot, source, rawName) : []),
      ...(mayLinkThrough(source, folderName) ? skillLinksIn(snapshot, source) : []),
    ])
    .filter(
      ({ candidates }) => candidates.length > 0 && candidates.every(({ source }) => sources.has(source)),
    );
}

/** Every link to a file, and every other path that leads to it. */
export function referencesToFile(snapshot: Snapshot, target: string): Place[] {
  return sourcesLinkingThrough(snapshot, [path.basename(target)]).flatMap((source) =>
    fileReferencesIn(snapshot, source)
      .filter(
        ({ path: written, resolution }) => written && leadsToFile(resolution) && resolution.target === target,
      )
      .map(({ span }) => ({ file: source.file, span })),
  );
}

/** The sources that have a path with a file or folder of one of these names in it. */
export function sourcesLinkingThrough(snapshot: Snapshot, names: readonly string[]): Source[] {
  // A link may escape any other character, and write an accent in either form.
  const pieces = names.map((name) => /^[A-Za-z\d.-]*(?!\p{M})/u.exec(name)?.[0] ?? '');
  return sourcesHolding(snapshot, pieces).filter((source) =>
    names.some((name) => mayLinkThrough(source, name)),
  );
}

export function sourcesWithin(snapshot: Snapshot, folder: string): Source[] {
  return searchedPaths(snapshot).flatMap(
    (each) => (isWithin(folder, each) && sourceAt(snapshot, each)) || [],
  );
}

function sourcesHolding(snapshot: Snapshot, texts: readonly string[]): Source[] {
  const wanted = [...new Set(texts)];
  return searchedPaths(snapshot).flatMap((each) => {
    const text = snapshot.files.read(each)?.text ?? '';
    return (wanted.some((part) => text.includes(part)) && sourceAt(snapshot, each)) || [];
  });
}

// A name such as `test` stands in most files. What each file could mean by its words is remembered, to be read once.
const words = memoize<TextFile, { names?: Set<string>; pathParts?: Set<string> }>(() => ({}));

function mayName(source: Source, rawName: string): boolean {
  if (source.kind === 'composer' || (source.kind === 'skill' && source.skill.declarations.length > 0))
    return true;
  const names = (words(source.file).names ??= new Set(
    proseOf(source).flatMap((page) =>
      possibleSkills(page).map(({ name }) => name.slice(name.indexOf(':') + 1)),
    ),
  ));
  return names.has(rawName);
}

function mayLinkThrough(source: Source, name: string): boolean {
  const page = bodyOf(source);
  if (!page) return false;
  const parts = (words(source.file).pathParts ??= new Set(
    writtenPaths(page).flatMap((written) => written.path.normalize().split('/')),
  ));
  return parts.has(name.normalize());
}

const pathsByScan = new WeakMap<RepositoryScan, readonly string[]>();

/** The repository's files, and those of the roots, which may be ignored by Git or lie at home. Links are left out. */
function searchedPaths(snapshot: Snapshot): readonly string[] {
  const { files } = snapshot;
  const scan = snapshot.repositoryScan();
  const known = pathsByScan.get(scan);
  if (known) return known;
  const { skill, markdown, guide, composer, sidecar } = scan.paths;
  const paths = new Set([skill, markdown, guide, composer, sidecar].flat());
  for (const { folder: root } of snapshot.rootScan().roots) {
    finish(
      walk(files, root, undefined, {
        visit: (folder, name) => roleOf(folder, name) && paths.add(childPath(folder, name)),
      }),
    );
  }
  const found = [...paths].filter((each) => files.kindOf(each) !== 'link');
  pathsByScan.set(scan, found);
  return found;
}
