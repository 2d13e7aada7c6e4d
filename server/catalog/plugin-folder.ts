import type { Skill } from '../syntax/skill.ts';
import type { Snapshot } from './snapshot.ts';

/** What `${CLAUDE_PLUGIN_ROOT}` stands for. Few skills name a plugin's variable, so for the rest no manifest is sought. */
export function pluginFolderFor(snapshot: Snapshot, skill: Skill): string | undefined {
  return skill.text.includes('_PLUGIN_') ? snapshot.pluginOf(skill.path)?.folder : undefined;
}
