import type { Skill } from '../syntax/skill.ts';
import type { ToolRule } from '../syntax/tool-rules.ts';
import { escapeWildcards } from './command-pattern.ts';

const SKILL_FOLDER = /\$\{(?:CLAUDE|MEVEDEL)_SKILL_DIR\}\/?/g;

/** What a skill's `allowed-tools` grants, with its folder written out. Trust is the caller's to check. */
export function grantsOf({ metadata, folder }: Skill): ToolRule[] {
  return metadata.allowedTools.flatMap(({ rule }) =>
    rule
      ? { ...rule, specifier: rule.specifier?.replace(SKILL_FOLDER, () => `${escapeWildcards(folder)}/`) }
      : [],
  );
}
