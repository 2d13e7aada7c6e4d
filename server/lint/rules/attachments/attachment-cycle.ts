import { attachmentsOf, describeChain } from '../../../catalog/graph.ts';
import { chainTo } from '../../../catalog/reach.ts';
import { exampleSkill, type Rule } from '../../rule.ts';
import { refusalInDraft } from '../composer/refusal.ts';

export const attachmentCycle: Rule = {
  id: 'attachment-cycle',
  level: 'error',
  summary: 'Skills attach one another in a circle.',
  explanation:
    'An attachment is prepared before the skill that declares it, so a circle has no place to start. No member of it can be invoked.\n\nRemove one declaration, or move what the skills share into a third that both attach.',
  bad: {
    'skills/draft/SKILL.md': exampleSkill('draft', 'Write it, then follow !$polish.'),
    'skills/polish/SKILL.md': exampleSkill('polish', 'Start from !$draft.'),
  },
  good: {
    'skills/draft/SKILL.md': exampleSkill('draft', 'Write it, then follow !$polish.'),
    'skills/polish/SKILL.md': exampleSkill('polish', 'Cut every word that adds nothing.'),
  },
  needsIndex: true,
  composer: refusalInDraft('attachment-cycle'),
  *skill(skill, snapshot) {
    for (const { declaration, target } of attachmentsOf(snapshot, skill)) {
      const wayBack = target && chainTo(snapshot, target, ({ source }) => source === skill.source);
      if (!wayBack) continue;
      yield {
        span: declaration.span,
        message: `Attachments form a cycle, so none of these skills can be invoked: ${describeChain(snapshot, [skill, ...wayBack])}.`,
        help: 'Remove one of the declarations.',
      };
    }
  },
};
