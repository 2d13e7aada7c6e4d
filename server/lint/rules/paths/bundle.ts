import path from 'node:path';
import { nearestName } from '../../../catalog/nearest-name.ts';
import { childPath, relativePath } from '../../../catalog/paths.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { finish, walk } from '../../../catalog/walk.ts';
import { memoize } from '../../../syntax/memo.ts';
import { SKILL_FILE_NAME, type Skill } from '../../../syntax/skill.ts';

const bundles = memoize(({ files }: Snapshot) =>
  memoize((skill: Skill): string[] => {
    const paths: string[] = [];
    finish(
      walk(files, skill.folder, undefined, {
        shouldList: (folder) => path.basename(folder)[0] !== '.' && !files.list(folder)?.has(SKILL_FILE_NAME),
        visit: (folder, name) => paths.push(relativePath(skill.folder, childPath(folder, name))),
      }),
    );
    return paths.filter((each) => each !== SKILL_FILE_NAME);
  }),
);

/** The files that a skill ships, relative to its folder. Hidden folders and the skills inside it are left out. */
export function bundleOf(snapshot: Snapshot, skill: Skill): readonly string[] {
  return bundles(snapshot)(skill);
}

/** The one bundled file of this name, in whatever folder. */
export function movedFile(bundle: readonly string[], written: string): string | undefined {
  const name = `/${path.posix.basename(written)}`;
  return only(bundle.filter((each) => `/${each}`.endsWith(name)));
}

/** The bundled file that a path most likely means: moved, with another extension, or misspelled. */
export function likeliestFile(bundle: readonly string[], written: string): string | undefined {
  const wanted = path.posix.normalize(written);
  const stem = wanted.slice(0, wanted.lastIndexOf('.') + 1);
  return (
    movedFile(bundle, wanted) ??
    only(bundle.filter((each) => stem !== '' && each.startsWith(stem))) ??
    misspelledFile(bundle, wanted)
  );
}

/** How large a slip may be goes by the name alone: `references/aws.md` is no slip for `references/gcp.md`. */
function misspelledFile(bundle: readonly string[], wanted: string): string | undefined {
  const nearest = nearestName(wanted, bundle);
  const nameOf = (file: string): string => path.posix.parse(file).name;
  return nearest && nearestName(nameOf(wanted), [nameOf(nearest)]) ? nearest : undefined;
}

export function only<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** A path as the destination of a link. */
export function asDestination(relative: string): string {
  return relative.replace(
    /[ ()<>#?%]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}
