import type { Skill } from '../syntax/skill.ts';
import type { ToolRule } from '../syntax/tool-rules.ts';
import { escapeWildcards } from './command-pattern.ts';

const SKILL_FOLDER = /\$\{(?:CLAUDE|MEVEDEL)_SKILL_DIR\}\/?/g;
const PLUGIN_FOLDER = /\$\{(?:CLAUDE|MEVEDEL)_PLUGIN_ROOT\}/g;
const BARE_PATH = /(?<!\S)\$\{(?:CLAUDE|MEVEDEL)_(?:SKILL_DIR|PLUGIN_ROOT)\}[^\s"']*?(?=:\*$|\s|$)/g;

/** What a skill's `allowed-tools` grants, with its folders written out. Trust is the caller's to check. */
export function grantsOf({ metadata, folder }: Skill, pluginFolder?: string): ToolRule[] {
  const writtenOut = (specifier: string): string =>
    specifier
      .replace(PLUGIN_FOLDER, (written) => (pluginFolder ? escapeWildcards(pluginFolder) : written))
      .replace(SKILL_FOLDER, () => `${escapeWildcards(folder)}/`);
  return metadata.allowedTools.flatMap(({ rule }) => {
    if (rule?.specifier === undefined) return rule ?? [];
    const { tool, specifier } = rule;
    // A folder may hold blanks, so commands quote such a path, where rules seldom do.
    const spellings = new Set([
      specifier,
      tool === 'Bash' ? specifier.replace(BARE_PATH, '"$&"') : specifier,
    ]);
    return [...spellings].map((each) => ({ tool, specifier: writtenOut(each) }));
  });
}

/** The well-formed entries of `allowed-tools`, as the author wrote them. */
export function writtenGrantsOf({ metadata }: Skill): string[] {
  return metadata.allowedTools.flatMap(({ rule, text }) => (rule ? text : []));
}
