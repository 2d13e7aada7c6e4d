import { namesakeOf, readComposer } from '../../../plan/composer.ts';
import { describeUnavailability, type Unavailability } from '../../../plan/mentions.ts';
import { exampleSkill, type Rule } from '../../rule.ts';

const WAYS_OUT: Record<Unavailability, string> = {
  gone: 'Restore it, or remove the name.',
  'does-not-load': 'Mend that skill first.',
  disabled: 'Enable it, or remove the name.',
  'not-user-invocable': 'Name a skill that attaches it instead.',
};

export const skillUnavailable: Rule = {
  id: 'skill-unavailable',
  level: 'warning',
  summary: 'A draft names a skill that the user cannot invoke.',
  explanation:
    'The skill is disabled, closed to users, broken or gone. The draft is still sent, with `[skill:NAME -- unavailable]` in place of the name and without the skill.\n\nA name that was completed stays bound to that file. It never falls back to another skill of the same name: the Rebind action does that.',
  bad: {
    'ask.compose.md': 'Tidy this up, and mind $house-style.\n',
    '.agents/skills/house-style/SKILL.md': exampleSkill('house-style', 'Be brief.', 'user-invocable: false'),
  },
  good: {
    'ask.compose.md': 'Tidy this up, and mind $house-style.\n',
    '.agents/skills/house-style/SKILL.md': exampleSkill('house-style', 'Be brief.'),
  },
  needsIndex: true,
  *composer(file, snapshot) {
    const { mentions, inFile } = readComposer(snapshot, file);
    for (const mention of mentions) {
      if (mention.state !== 'unavailable') continue;
      const { name, reason, span } = mention;
      yield {
        span: inFile(span),
        message: `\`${name}\` is unavailable and will be left out: ${describeUnavailability(reason)}.`,
        help: namesakeOf(snapshot, mention)
          ? 'Another skill has that name now; Rebind chooses it.'
          : WAYS_OUT[reason],
      };
    }
  },
};
