import path from 'node:path';
import { memoize } from '../syntax/memo.ts';
import { confirmPath, writtenPaths, type PathMention, type WrittenPath } from '../syntax/path-mentions.ts';
import type { Prose } from '../syntax/prose.ts';
import type { Skill } from '../syntax/skill.ts';
import type { Files, Listing } from './files.ts';
import { childPath, isWithin, parentOf } from './paths.ts';
import type { Snapshot } from './snapshot.ts';

/** `target` is absolute, and `from` is the folder that the path is relative to. */
export type Resolution =
  | { readonly kind: 'found' | 'missing'; readonly target: string; readonly from: string }
  /** `spelling` is the written path with the names as they are on disk. */
  | { readonly kind: 'wrong-case'; readonly target: string; readonly from: string; readonly spelling: string }
  /** It leads out of the workspace, where we do not look. */
  | { readonly kind: 'unknown' };

export interface FileReference extends PathMention {
  readonly resolution: Resolution;
}

export type SkillPage = Prose & { readonly skill: Skill };

/** A page's links, and the paths in its prose and shell fences that lead to a file. */
export function fileReferencesOf(snapshot: Snapshot, page: SkillPage): FileReference[] {
  return writtenPaths(page).flatMap((written) => {
    const resolution = resolvePath(snapshot, page, written);
    const mention = (written.isLink || leadsToFile(resolution)) && confirmPath(page, written);
    return mention ? [{ ...mention, resolution }] : [];
  });
}

export function leadsToFile(resolution: Resolution): resolution is Resolution & { readonly target: string } {
  return resolution.kind === 'found' || resolution.kind === 'wrong-case';
}

/** Tries the page's own folder, then its skill's, then, for a path with a folder in it, its plugin's and the project. */
export function resolvePath(snapshot: Snapshot, page: SkillPage, written: WrittenPath): Resolution {
  const own = page.file === page.skill.file ? page.skill.folder : parentOf(page.file.path);
  if (written.path === '') return { kind: 'found', target: page.file.path, from: own };
  const plugin = (): string | undefined => snapshot.pluginOf(page.file.path)?.folder;
  const first = written.base === 'plugin' ? plugin() : written.base ? page.skill.folder : own;
  if (first === undefined) return { kind: 'unknown' };
  let best = resolveFrom(snapshot, first, written.path);
  if (best.kind === 'found' || written.base === 'plugin') return best;
  // Authors also write `{baseDir}` for the plugin's folder.
  const hasFolder = written.path.lastIndexOf('/') > 1;
  const wider =
    hasFolder && !written.path.startsWith('..')
      ? [plugin(), written.base ? undefined : snapshot.project]
      : [];
  for (const folder of [page.skill.folder, ...wider]) {
    if (folder === undefined || folder === first) continue;
    const other = resolveFrom(snapshot, folder, written.path);
    if (other.kind === 'found') return other;
    if (other.kind === 'wrong-case' && best.kind === 'missing' && folder === page.skill.folder) best = other;
  }
  return best;
}

/** Walks the listings, so that case counts on every system and no path costs a system call of its own. */
export function resolveFrom({ files, project }: Snapshot, from: string, relative: string): Resolution {
  const names = relative.split('/');
  const isInProject = isWithin(project, from);
  let target = from;
  let hasWrongCase = false;
  for (const [index, name] of names.entries()) {
    if (name === '' || name === '.') continue;
    if (name === '..') {
      if (target === project) return { kind: 'unknown' };
      target = parentOf(target);
      continue;
    }
    const listing = files.list(target);
    const actual = listing && nameIn(listing, name);
    if (!listing || actual === undefined)
      return { kind: 'missing', target: childPath(target, names.slice(index).join(path.sep)), from };
    hasWrongCase ||= actual !== name && actual.normalize() !== name.normalize();
    names[index] = actual;
    target = childPath(target, actual);
    if (listing.get(actual) === 'link' && isInProject && leavesProject(files, project, target))
      return { kind: 'unknown' };
  }
  return hasWrongCase
    ? { kind: 'wrong-case', target, from, spelling: names.join('/') }
    : { kind: 'found', target, from };
}

function leavesProject(files: Files, project: string, link: string): boolean {
  return !isWithin(project, files.realPath(link) ?? link);
}

/** The entry that a name means where case and Unicode form do not count, as on macOS. */
export function nameIn(listing: Listing, name: string): string | undefined {
  return listing.has(name) ? name : foldedNames(listing).get(fold(name));
}

const foldedNames = memoize((listing: Listing) => {
  const names = new Map<string, string>();
  for (const name of listing.keys()) names.set(fold(name), name);
  return names;
});

function fold(name: string): string {
  return (/[^ -~]/.test(name) ? name.normalize() : name).toLowerCase();
}
