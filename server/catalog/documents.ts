import { readMarkdown, type Markdown } from '../syntax/markdown.ts';
import { memoize } from '../syntax/memo.ts';
import { Skill, SKILL_FILE_NAME } from '../syntax/skill.ts';
import type { TextFile } from '../syntax/text-file.ts';
import { roleOf } from './file-roles.ts';
import type { Files } from './files.ts';
import { childPath, foldersUpFrom, nameOf, parentOf } from './paths.ts';
import { FAMILIES } from './roots.ts';

/** A file that we have something to say about. On any other we stay silent. */
export type Document = { readonly file: TextFile } & (
  | { readonly kind: 'skill'; readonly skill: Skill }
  /** A Markdown file in a skill's folder, or its `agents/openai.yaml`. */
  | { readonly kind: 'bundled' | 'sidecar'; readonly skill: Skill }
  /** A guide is an AGENTS.md or CLAUDE.md outside every skill. */
  | { readonly kind: 'composer' | 'guide' | 'manifest' | 'hooks' }
);

/** The Markdown of a whole file that is no SKILL.md. */
export const markdownOf: (file: TextFile) => Markdown = memoize((file: TextFile) => readMarkdown(file.text));

const IN_STANDARD_ROOT = new RegExp(
  String.raw`[/\\]\.(?:${FAMILIES.map(({ family }) => family).join('|')})[/\\]skills(?:[/\\][^/\\]+)?$`,
);

const parsedSkills = new WeakMap<TextFile, Skill>();

/** A file is parsed once for as long as `files` gives the same version of it. */
export function skillAt(files: Files, skillPath: string): Skill | undefined {
  const file = files.read(skillPath);
  if (!file) return undefined;
  let skill = parsedSkills.get(file);
  if (!skill) {
    skill = new Skill(file, files.kindOf(skillPath) === 'link' ? files.realPath(skillPath) : skillPath);
    parsedSkills.set(file, skill);
  }
  return skill;
}

/** The nearest skill whose folder holds this one, looking no higher than `top`. */
export function skillAround(files: Files, folder: string, top?: string): Skill | undefined {
  for (const each of foldersUpFrom(folder, top)) {
    if (files.list(each)?.has(SKILL_FILE_NAME)) return skillAt(files, childPath(each, SKILL_FILE_NAME));
  }
  return undefined;
}

/** Whether a Markdown file lies in a standard root, or in a folder of one, as a skill might by mistake. */
function isLooseInRoot(folder: string, name: string): boolean {
  return IN_STANDARD_ROOT.test(folder) && !/^(?:readme|index)\./i.test(name);
}

export function documentAt(files: Files, filePath: string, top: string): Document | undefined {
  const folder = parentOf(filePath);
  const name = nameOf(filePath);
  const role = roleOf(folder, name);
  if (role === undefined) return undefined;
  const read = <Rest>(rest: Rest): (Rest & { file: TextFile }) | undefined => {
    const file = files.read(filePath);
    return file && { ...rest, file };
  };
  if (role === 'composer' || role === 'manifest' || role === 'hooks') return read({ kind: role });

  const owner = name === SKILL_FILE_NAME ? undefined : skillAround(files, folder, top);
  if (owner) {
    if (role !== 'sidecar') return read({ kind: 'bundled', skill: owner } as const);
    return owner.folder === parentOf(folder) ? read({ kind: role, skill: owner }) : undefined;
  }
  if (role === 'guide') return read({ kind: role });
  const skill = role === 'skill' || isLooseInRoot(folder, name) ? skillAt(files, filePath) : undefined;
  // A `skill.md` with no description is more likely a page about skills.
  const isMeantAsSkill =
    name === SKILL_FILE_NAME || skill?.header.entries.some(({ key }) => key === 'description');
  return skill && isMeantAsSkill ? { kind: 'skill', skill, file: skill.file } : undefined;
}
