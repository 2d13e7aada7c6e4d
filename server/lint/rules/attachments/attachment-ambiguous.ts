import { attachmentsOf } from '../../../catalog/graph.ts';
import { spellingOf } from '../../../catalog/resolve.ts';
import { FILE_START } from '../../../syntax/span.ts';
import { exampleSkill, offerToReplace, type Rule } from '../../rule.ts';
import { refusalInDraft } from '../composer/refusal.ts';

const NAMESAKES = {
  '.mevedel/skills/style/SKILL.md': exampleSkill('style', 'Use short sentences.'),
  '.claude/skills/style/SKILL.md': exampleSkill('style', 'Use British spelling.'),
};

export const attachmentAmbiguous: Rule = {
  id: 'attachment-ambiguous',
  level: 'error',
  summary: 'A `!$name` declaration fits several skills.',
  explanation:
    "A name without a prefix is sought in the declaring skill's own root or plugin, and then among all skills. Where that leaves more than one, invocation fails rather than guess.\n\nWrite the prefixed name that `skillwright list` shows.",
  bad: { '.agents/skills/release/SKILL.md': exampleSkill('release', 'Follow !$style.'), ...NAMESAKES },
  good: {
    '.agents/skills/release/SKILL.md': exampleSkill('release', 'Follow !$claude:style.'),
    ...NAMESAKES,
  },
  needsIndex: true,
  composer: refusalInDraft('attachment-ambiguous'),
  *skill(skill, snapshot) {
    for (const { declaration, candidates } of attachmentsOf(snapshot, skill)) {
      if (candidates.length < 2) continue;
      const spellings = candidates.flatMap((candidate) => spellingOf(snapshot, skill, candidate) ?? []);
      yield {
        span: declaration.span,
        message: `${candidates.length} skills are called \`${declaration.name}\`, so invoking \`${snapshot.nameOf(skill)}\` fails.`,
        help:
          spellings.length > 0
            ? `Write ${spellings.map((name) => `\`${name}\``).join(' or ')}.`
            : 'Rename all but one.',
        related: candidates.map(({ file }) => ({ file, span: FILE_START, message: 'One of them' })),
        offers: spellings.map((name) =>
          offerToReplace(`Change to \`${name}\``, skill.file, declaration.nameSpan, name),
        ),
      };
    }
  },
};
