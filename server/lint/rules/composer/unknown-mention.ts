import { namesakeOf, readComposer } from '../../../plan/composer.ts';
import { doubtsAbout } from '../../../plan/doubts.ts';
import { exampleSkill, offerToReplace, type Rule } from '../../rule.ts';

const skill = { '.agents/skills/house-style/SKILL.md': exampleSkill('house-style', 'Be brief.') };

export const unknownMention: Rule = {
  id: 'unknown-mention',
  level: 'warning',
  summary: 'A `$word` in a draft does not mean the skill that it seems to.',
  explanation:
    'A `$word` that is no visible name is sent as plain text. This rule reports one that looks meant as a skill: a near miss, the bare name of skills that collide, or a skill that does not load or lies outside every root. It also reports a completed name that has since passed to another skill.\n\nIf the word is meant as text, quote it or write `\\$`.',
  bad: { ...skill, 'ask.compose.md': 'Tidy this up, and mind $house-stile.\n' },
  good: { ...skill, 'ask.compose.md': 'Tidy up $HOME for $5, and mind $house-style.\n' },
  needsIndex: true,
  *composer(file, snapshot) {
    const { mentions, inFile } = readComposer(snapshot, file);
    const doubts = doubtsAbout(
      snapshot,
      mentions.flatMap(({ state, name }) => (state === 'unknown' ? name : [])),
    );
    for (const mention of mentions) {
      const { state, name } = mention;
      const span = inFile(mention.span);
      if (state === 'available' && namesakeOf(snapshot, mention)) {
        const message = `\`${name}\` is bound to the skill that is now called \`${snapshot.nameOf(mention.skill)}\`.`;
        yield { span, message, help: 'Another skill has this name now; Rebind chooses it.' };
      }
      const doubt = state === 'unknown' && doubts.get(name);
      if (!doubt) continue;
      const offers = doubt.meant.map((each) =>
        offerToReplace(`Change to \`${each}\``, file, inFile(mention.nameSpan), each),
      );
      yield { span, message: doubt.message, help: doubt.help, offers };
    }
  },
};
