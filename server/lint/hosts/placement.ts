import path from 'node:path';
import { HOST_IDS, type HostId } from '../../../shared/hosts.ts';
import { IGNORE_FILE_NAME, isIgnored, withFile, type IgnoreRules } from '../../catalog/git-ignore.ts';
import { childPath, isWithin } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { SKILL_FILE_NAME } from '../../syntax/skill.ts';
import type { Host, Objection } from './host.ts';
import { HOSTS } from './index.ts';

/** Where a file lies in a folder that some agent searches. */
export interface Placement {
  /** As `Host.roots` spells it. */
  readonly root: string;
  readonly rootFolder: string;
  /** The path below the root, the file's name last. */
  readonly parts: readonly string[];
}

export const ROOTS: readonly string[] = [...new Set(HOST_IDS.flatMap((id) => HOSTS[id].roots))];

const LIES_LOOSE = 'the file lies loose in the skills folder';
const IGNORE_FILES = [IGNORE_FILE_NAME, '.ignore', '.fdignore'];
const ROOT_IN_PATH = /[/\\](\.\w+(?:[/\\](?:agent|opencode))?[/\\]skills?)(?=[/\\]|$)/g;

/** Undefined outside every agent's folders, as in a repository that publishes `skills/`. */
export function placementOf({ environment }: Snapshot, file: string): Placement | undefined {
  // The innermost root counts: a repository that was cloned into one has roots of its own.
  for (const { 0: whole, 1: folder = '', index } of [...file.matchAll(ROOT_IN_PATH)].toReversed()) {
    const rootFolder = file.slice(0, index + whole.length);
    const root = (file.slice(0, index) === environment.home ? '~/' : '') + folder.replaceAll('\\', '/');
    if (ROOTS.includes(root))
      return { root, rootFolder, parts: file.slice(rootFolder.length + 1).split(path.sep) };
  }
  return undefined;
}

const NEAR_ROOT =
  /[/\\](\.(?:claude|agents|codex|gemini|github|pi)[/\\](?:[Ss]kill|Skills)|\.claude-plugin[/\\]skills)[/\\][^/\\]+[/\\]SKILL\.md$/;

/** The folder around a skill that was meant as a root: `.claude/skill`, or a plugin's skills beside its manifest. */
export function nearRootOf(snapshot: Snapshot, file: string): string | undefined {
  const written = NEAR_ROOT.exec(file)?.[1]?.replace('\\', '/');
  if (!written?.startsWith('.claude-plugin')) return written;
  const isOverlooked = snapshot.pluginOf(file)?.skillFolders.every((folder) => !isWithin(folder, file));
  return isOverlooked ? written : undefined;
}

/** Where one of `Host.roots` is, for a project. */
export function folderOfRoot({ project, environment }: Snapshot, root: string): string {
  return root.startsWith('~/') ? path.join(environment.home, root.slice(2)) : path.join(project, root);
}

/** The agent that a root is named after. */
export function ownerOf({ root }: Placement): HostId | undefined {
  return HOST_IDS.find((id) => HOSTS[id].ownRoots.test(root));
}

/** Why an agent's search does not reach a file. One outside every root is judged as if its folder were installed. */
export function whyNotFound(snapshot: Snapshot, host: Host, file: string): Objection | undefined {
  const reason = obstacle(snapshot, host, file);
  return reason === undefined ? undefined : { cause: 'place', reason };
}

function obstacle(snapshot: Snapshot, { roots, search }: Host, file: string): string | undefined {
  const placement = placementOf(snapshot, file);
  const lyingIn = placement?.root ?? nearRootOf(snapshot, file);
  if (lyingIn && !roots.includes(lyingIn)) return `it does not look in \`${lyingIn}\``;
  const { root, parts } = placement ?? { root: '.agents/skills', parts: file.split(path.sep).slice(-2) };
  if (parts.at(-1) !== SKILL_FILE_NAME && !search.alsoReads?.(root, parts))
    return parts.length === 1 ? LIES_LOOSE : 'the file is not called `SKILL.md`';
  if (!placement) return undefined;

  const { maxDepth, skips } = search;
  const folders = parts.slice(0, -1);
  if (skips.includes('top-file') && folders.length === 0) return LIES_LOOSE;
  const hidden = skips.includes('hidden') ? parts.find((part) => part.startsWith('.')) : undefined;
  if (hidden) return `\`${hidden}\` is hidden`;
  if (skips.includes('node_modules') && folders.includes('node_modules')) return 'it skips `node_modules`';
  if (skips.includes('inner-skills') && liesInSkill(snapshot, placement))
    return 'it lies inside another skill';
  if (folders.length > maxDepth)
    return `it looks only ${maxDepth === 1 ? 'one folder' : `${maxDepth} folders`} deep in \`${root}\``;
  if (skips.includes('linked-files') && snapshot.files.kindOf(file) === 'link')
    return 'the file is a symbolic link';
  if (skips.includes('ignored') && isIgnoredInRoot(snapshot, placement, file))
    return 'an ignore file inside the skills folder names it';
  return undefined;
}

/** The root and each folder from there to the file. */
function foldersDown({ rootFolder, parts }: Placement): string[] {
  const folders = [rootFolder];
  for (const part of parts.slice(0, -1)) folders.push(childPath(folders.at(-1) ?? rootFolder, part));
  return folders;
}

export function liesInSkill({ files }: Snapshot, placement: Placement): boolean {
  const folders = foldersDown(placement).slice(
    0,
    placement.parts.at(-1) === SKILL_FILE_NAME ? -1 : undefined,
  );
  return folders.some((folder) => files.list(folder)?.has(SKILL_FILE_NAME));
}

function isIgnoredInRoot({ files }: Snapshot, placement: Placement, file: string): boolean {
  let rules: IgnoreRules = [];
  for (const folder of foldersDown(placement)) {
    if (isIgnored(rules, folder, true)) return true;
    for (const name of IGNORE_FILES)
      if (files.list(folder)?.has(name)) rules = withFile(files, folder, childPath(folder, name), rules);
  }
  return isIgnored(rules, file, false);
}
