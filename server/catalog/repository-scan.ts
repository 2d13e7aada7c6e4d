import path from 'node:path';
import { SKILL_FILE_NAME } from '../syntax/skill.ts';
import { roleOf, type FileRole } from './file-roles.ts';
import type { Files } from './files.ts';
import { IGNORE_FILE_NAME, isIgnored, rulesAbove, withRulesOf } from './git-ignore.ts';
import { childPath, isWithin } from './paths.ts';
import { walk, type Steps } from './walk.ts';

/** The files below a folder that may concern us and that Git does not ignore. */
export interface RepositoryScan {
  readonly paths: Readonly<Record<FileRole, readonly string[]>>;
  readonly unreadableFolders: readonly string[];
}

export function emptyScan(): { paths: Record<FileRole, string[]>; unreadableFolders: string[] } {
  const paths = { skill: [], composer: [], guide: [], markdown: [], manifest: [], hooks: [], sidecar: [] };
  return { paths, unreadableFolders: [] };
}

export function* scanRepository(files: Files, project: string, top: string = project): Steps<RepositoryScan> {
  const scan = emptyScan();
  const outerRules = rulesAbove(files, project, top);
  // Whoever names an ignored folder wants it read.
  yield* walk(files, top, top !== project && isIgnored(outerRules, top, true) ? [] : outerRules, {
    enter: (folder, listing, rules) =>
      listing.has(IGNORE_FILE_NAME) ? withRulesOf(files, folder, rules) : rules,
    shouldList(folder, rules) {
      if (isIgnored(rules, folder, true)) return false;
      // A folder in the place of the file is a skill that cannot be read.
      if (folder.endsWith(path.sep + SKILL_FILE_NAME)) scan.paths.skill.push(folder);
      return true;
    },
    onUnreadable: (folder) => scan.unreadableFolders.push(folder),
    visit(folder, name, kind, rules) {
      const role = roleOf(folder, name);
      if (!role) return;
      const file = childPath(folder, name);
      // Findings quote the file, and a link must not bring outside text into a CI log.
      const leavesProject = kind === 'link' && !isWithin(project, files.realPath(file) ?? file);
      if (!leavesProject && !isIgnored(rules, file, false)) scan.paths[role].push(file);
    },
  });
  return scan;
}
