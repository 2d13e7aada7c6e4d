import path from 'node:path';
import { HOST_NAMES } from '../../../../shared/hosts.ts';
import { isWithin } from '../../../catalog/paths.ts';
import { audienceOf } from '../../hosts/audience.ts';
import { BUILTINS, HOSTS } from '../../hosts/index.ts';
import { placementOf } from '../../hosts/placement.ts';
import { exampleSkill, type Rule } from '../../rule.ts';
import { hasFields, nameMarkOf } from '../header/entries.ts';

/** Such as `.cursor/skills`. */
const AGENT_ROOT = /[/\\]\.\w+[/\\]skills[/\\]/;

export const shadowsBuiltin: Rule = {
  id: 'shadows-builtin',
  level: 'warning',
  summary: 'The skill has the name of a command that an agent ships.',
  explanation:
    'Claude Code invokes skills and its own commands alike as `/name`. With one name for both, only one can be reached by it. The list of its commands comes from its documentation.\n\nGive the skill a more specific name. If it is meant to replace the command, suppress this finding.',
  bad: { '.claude/skills/code-review/SKILL.md': exampleSkill('code-review', 'Check the billing code.') },
  good: {
    '.claude/skills/billing-review/SKILL.md': exampleSkill('billing-review', 'Check the billing code.'),
  },
  *skill(skill, snapshot) {
    const folder = path.basename(skill.folder);
    if (!(BUILTINS.has(skill.rawName) || BUILTINS.has(folder)) || !hasFields(skill)) return;
    const plugin = snapshot.pluginOf(skill.path);
    const name = plugin ? skill.rawName : folder;
    const { bundledSkills } = snapshot.environment;
    const isOurs = bundledSkills !== undefined && isWithin(bundledSkills, skill.path);
    const hosts = audienceOf(snapshot, skill).filter((id) => HOSTS[id].builtins?.includes(name));
    const isAnotherAgents = !plugin && AGENT_ROOT.test(skill.path) && !placementOf(snapshot, skill.path);
    if (isOurs || isAnotherAgents || !hosts[0]) return;
    const unless = plugin ? " unless the plugin's name is typed too" : '';
    yield {
      span: nameMarkOf(skill),
      message: `${HOST_NAMES[hosts[0]]} has a \`/${name}\` of its own, so one of the two cannot be reached${unless}.`,
      help: 'Give the skill a more specific name.',
      hosts,
    };
  },
};
