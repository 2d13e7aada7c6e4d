import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { memoize } from '../syntax/memo.ts';
import type { TextFile } from '../syntax/text-file.ts';
import type { Files } from './files.ts';
import { childPath, foldersUpFrom, isWithin, relativePath } from './paths.ts';

export const IGNORE_FILE_NAME = '.gitignore';

/** The ignore files in force in a folder, the nearest first. */
export type IgnoreRules = readonly { readonly folder: string; readonly matcher: Ignore }[];

/** No path is longer, and a far longer pattern makes a regular expression that cannot be compiled. */
const LONGEST_PATTERN = 4096;

const matcherOf = memoize((file: TextFile) =>
  ignore({ ignoreCase: false, allowRelativePaths: true }).add(
    file.text.split(/\r?\n/).filter((line) => line.length <= LONGEST_PATTERN),
  ),
);

/** Adds the folder's own ignore file to the rules of the folders above. */
export function withRulesOf(files: Files, folder: string, outer: IgnoreRules): IgnoreRules {
  return withFile(files, folder, childPath(folder, IGNORE_FILE_NAME), outer);
}

/** The rules that reach a folder of the project from above it. */
export function rulesAbove(files: Files, project: string, folder: string): IgnoreRules {
  if (!isWithin(project, folder)) return [];
  const local = withFile(files, project, path.join(project, '.git/info/exclude'), []);
  const above = [...foldersUpFrom(folder, project)].slice(1);
  return above.reduceRight((rules, each) => withRulesOf(files, each, rules), local);
}

export function isIgnored(rules: IgnoreRules, target: string, isFolder: boolean): boolean {
  for (const { folder, matcher } of rules) {
    const { ignored, unignored } = matcher.test(relativePath(folder, target) + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Adds the rules of any file in the form of a `.gitignore`. */
export function withFile(files: Files, folder: string, ignoreFile: string, outer: IgnoreRules): IgnoreRules {
  const file = files.read(ignoreFile);
  return file?.text ? [{ folder, matcher: matcherOf(file) }, ...outer] : outer;
}
