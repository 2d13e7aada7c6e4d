import { attachmentsOf, describeChain } from '../../../catalog/graph.ts';
import { chainTo } from '../../../catalog/reach.ts';
import { exampleSkill, type Rule } from '../../rule.ts';

const RELEASE = exampleSkill('release', 'Follow !$style.');

export const attachmentNotModelInvocable: Rule = {
  id: 'attachment-not-model-invocable',
  level: 'warning',
  summary: 'A skill that is open to the model attaches one that is not.',
  explanation:
    'The model may invoke a skill only if it may invoke everything that the skill attaches, however deep. One `disable-model-invocation: true` below it takes the skill off the list that the model sees.\n\nTo hide a base skill from menus, give it `user-invocable: false` instead. If the parent is meant for users alone, say so in its own header.',
  bad: {
    'skills/release/SKILL.md': RELEASE,
    'skills/style/SKILL.md': exampleSkill('style', 'Use short sentences.', 'disable-model-invocation: true'),
  },
  good: {
    'skills/release/SKILL.md': RELEASE,
    'skills/style/SKILL.md': exampleSkill('style', 'Use short sentences.', 'user-invocable: false'),
  },
  needsIndex: true,
  *skill(skill, snapshot) {
    if (!skill.metadata.modelInvocable) return;
    for (const { declaration, target } of attachmentsOf(snapshot, skill)) {
      const chain = target && chainTo(snapshot, target, ({ metadata }) => !metadata.modelInvocable);
      const userOnly = chain?.at(-1);
      if (!chain || !userOnly) continue;
      const way = chain.length > 1 ? ` (${describeChain(snapshot, [skill, ...chain])})` : '';
      yield {
        span: declaration.span,
        message: `Only users may invoke \`${snapshot.nameOf(userOnly)}\`, so the model cannot invoke \`${snapshot.nameOf(skill)}\` either${way}.`,
        help: 'Remove `disable-model-invocation` there, or set it here too.',
      };
    }
  },
};
