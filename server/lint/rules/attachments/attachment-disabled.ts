import { attachmentsOf } from '../../../catalog/graph.ts';
import { exampleSkill, type Rule } from '../../rule.ts';
import { refusalInDraft } from '../composer/refusal.ts';

const SKILLS = {
  '.agents/skills/release/SKILL.md': exampleSkill('release', 'Follow !$style.'),
  '.agents/skills/style/SKILL.md': exampleSkill('style', 'Use short sentences.'),
};

export const attachmentDisabled: Rule = {
  id: 'attachment-disabled',
  level: 'error',
  summary: 'An enabled skill attaches a disabled one.',
  explanation:
    'A disabled attachment makes the invocation fail. No other skill of the same name stands in for it.\n\nEnable it again, or disable the skill that needs it too.',
  bad: {
    ...SKILLS,
    '.skillwright/disabled.json': '{ "version": 1, "sources": ["project:.agents/skills/style/SKILL.md"] }\n',
  },
  good: SKILLS,
  needsIndex: true,
  composer: refusalInDraft('attachment-disabled'),
  *skill(skill, snapshot) {
    for (const { declaration, target } of attachmentsOf(snapshot, skill)) {
      if (!target || snapshot.isEnabled(target) || !snapshot.isEnabled(skill)) continue;
      const name = snapshot.nameOf(target);
      yield {
        span: declaration.span,
        message: `\`${name}\` is disabled in this workspace, so invoking \`${snapshot.nameOf(skill)}\` fails.`,
        help: `Run \`skillwright enable ${name}\`.`,
      };
    }
  },
};
