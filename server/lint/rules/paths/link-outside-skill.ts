import { isWithin } from '../../../catalog/paths.ts';
import { confirmPath } from '../../../syntax/path-mentions.ts';
import { exampleSkill, type Rule } from '../../rule.ts';
import { pathsOf } from './page-paths.ts';

const FEES = 'Add two percent a month.\n';

export const linkOutsideSkill: Rule = {
  id: 'link-outside-skill',
  level: 'off',
  summary: "A link leaves the skill's folder.",
  explanation:
    "Installers copy one skill's folder and nothing around it, so the link works in the repository and breaks once the skill is installed alone. A plugin is installed whole, so links within one are not reported.\n\nSwitch this on if people install your skills one by one. Move the file into the skill, or link to its public address.",
  bad: {
    'skills/billing/SKILL.md': exampleSkill('billing', 'Read [the fees](../../docs/fees.md).'),
    'docs/fees.md': FEES,
  },
  good: {
    'skills/billing/SKILL.md': exampleSkill('billing', 'Read [the fees](fees.md).'),
    'skills/billing/fees.md': FEES,
  },
  *page(page, snapshot) {
    const installed = snapshot.pluginOf(page.skill.path)?.folder ?? page.skill.folder;
    for (const { written, resolution } of pathsOf(snapshot, page)) {
      if (!written.isLink || written.base === 'plugin' || resolution.kind === 'missing') continue;
      if (resolution.kind !== 'unknown' && isWithin(installed, resolution.target)) continue;
      if (!confirmPath(page, written)) continue;
      yield {
        span: written.span,
        message: `\`${written.path}\` lies outside the skill, so the link breaks where the skill is installed alone.`,
        help: 'Move the file into the skill, or link to its public address.',
      };
    }
  },
};
