// Where a rename has to reach beyond prose and links: headers, scripts, hooks and the agents' settings.
import path from 'node:path';
import { childPath, foldersUpFrom, isWithin, relativePath } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { finish, walk } from '../../catalog/walk.ts';
import { settingAt } from '../../syntax/prose.ts';
import { SKILL_FILE_NAME, type Skill } from '../../syntax/skill.ts';
import { spanAt } from '../../syntax/span.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { bodyOf, sourceAt } from '../references/pages.ts';
import { searchedPaths } from '../references/word-index.ts';
import { afterMoves, type Move, type Replacement } from './changes.ts';

const SETTINGS_FILES = ['.claude/settings.json', '.claude/settings.local.json'];
const SCRIPT = /\.(?:sh|bash|zsh|ps1|py|[cm]?[jt]s|rb|pl)$/;

/** A variable, `~` or the start of a link, if any, and then names with a slash among them. */
const PATH =
  /(?:(\$\{?[A-Z_]+\}?"?|\{baseDir\}|~|\]\()\/|(?<![\p{L}\d_./~}$-]))(?=[\p{L}\d_.-]+\/)([\p{L}\d_./-]*[\p{L}\d_-])/gu;

/** The edits for paths that `fileReferencesIn` does not know. In Markdown, those are folders and links from the top. */
export function followPlainPaths(snapshot: Snapshot, moves: readonly Move[]): Replacement[] {
  const names = moves.map(({ from }) => path.basename(from));
  return filesWith(snapshot, names, moves).flatMap((file) => {
    const source = sourceAt(snapshot, file.path);
    const body = source && bodyOf(source);
    if (source?.kind === 'composer') return [];
    const skill = source && 'skill' in source ? source.skill : skillAround(snapshot, file.path);
    return [...file.text.matchAll(PATH)].flatMap(({ 0: whole, 1: lead, 2: written = '', index }) => {
      if (!written.split('/').some((name) => names.includes(name))) return [];
      const span = spanAt(index + whole.length - written.length, written.length);
      for (const base of basesOf(snapshot, file, skill, lead)) {
        const target = path.resolve(base, written);
        const moved = relativePath(afterMoves(moves, base), afterMoves(moves, target));
        if (moved === relativePath(base, target)) {
          if (snapshot.files.kindOf(target)) break;
          continue;
        }
        if (body && span.start >= body.start) {
          const isFolder = written.includes('/') && snapshot.files.list(target) !== undefined;
          if (lead === '](' ? settingAt(body, span.start) !== 'text' : !isFolder) break;
        }
        return { file, span, text: written.startsWith('./') ? `./${moved}` : moved };
      }
      return [];
    });
  });
}

/** The edits for rules such as `Skill(name)`. One that denies would otherwise lapse unseen. */
export function followToolRules(
  snapshot: Snapshot,
  skills: readonly Skill[],
  newName: string,
): Replacement[] {
  const { rawName, path: skillPath } = skills[0] as Skill;
  const isTheOnly = snapshot
    .skillsNamed(rawName)
    .filter((each) => isWithin(snapshot.project, each.path))
    .every((each) => skills.some(({ source }) => source === each.source));
  const plugin = snapshot.pluginOf(skillPath)?.name;
  return filesWith(snapshot, ['Skill('], []).flatMap((file) => {
    const source = sourceAt(snapshot, file.path);
    const body = source && bodyOf(source);
    return [...file.text.matchAll(/\bSkill\((?:([\w.-]+):(?!\*))?([\w-]+)(?=[ )]|:\*)/g)].flatMap(
      ({ 0: whole, 1: prefix, 2: name, index }) => {
        if (name !== rawName || (prefix === undefined ? !isTheOnly : prefix !== plugin)) return [];
        if (body && index >= body.start && !['text', 'code'].includes(settingAt(body, index))) return [];
        return { file, span: spanAt(index + whole.length - name.length, name.length), text: newName };
      },
    );
  });
}

/** Scripts are read only in the skills that the moves touch. */
function filesWith(snapshot: Snapshot, words: readonly string[], moves: readonly Move[]): TextFile[] {
  const { files, project } = snapshot;
  const paths = new Set([
    ...searchedPaths(snapshot, 'all'),
    ...snapshot.repositoryScan().paths.hooks,
    ...SETTINGS_FILES.map((name) => path.join(project, name)),
  ]);
  const visit = (folder: string, name: string): unknown =>
    SCRIPT.test(name) && paths.add(childPath(folder, name));
  for (const skill of new Set(moves.flatMap(({ from }) => skillAround(snapshot, from) ?? [])))
    if (skill.folder !== project) finish(walk(files, skill.folder, undefined, { visit }));
  return [...paths].flatMap((each) => {
    const file = files.read(each);
    return file && words.some((word) => file.text.includes(word)) && files.kindOf(each) === 'file'
      ? file
      : [];
  });
}

function skillAround(snapshot: Snapshot, target: string): Skill | undefined {
  for (const folder of foldersUpFrom(target, snapshot.project)) {
    const file = childPath(folder, SKILL_FILE_NAME);
    if (snapshot.files.kindOf(file)) return snapshot.skillAt(file);
  }
  return undefined;
}

/** The folders that a path may start at, the likeliest first. */
function basesOf(snapshot: Snapshot, file: TextFile, skill: Skill | undefined, lead = ''): string[] {
  // A file at home also serves other projects.
  const project = isWithin(snapshot.project, file.path) ? [snapshot.project] : [];
  const own = skill ? [skill.folder] : [];
  if (lead === '')
    return [...(skill || !file.path.endsWith('.md') ? own : [path.dirname(file.path)]), ...project];
  if (/^~|^\$\{?HOME\b/.test(lead)) return [snapshot.environment.home];
  if (/_SKILL_DIR\b|baseDir/.test(lead)) return own;
  if (/_PLUGIN_ROOT\b/.test(lead)) return [snapshot.pluginOf(file.path)?.folder ?? []].flat();
  return lead === '](' || /_PROJECT_DIR\b/.test(lead) ? project : [];
}
