import type { Snapshot } from '../../../catalog/snapshot.ts';
import { namesMeantBy } from '../../../catalog/unknown-skill.ts';
import { namesakeOf, readComposer } from '../../../plan/composer.ts';
import { exampleSkill, offerToReplace, type Rule } from '../../rule.ts';

/** A pasted script is full of `$words`. Past this many, the rest are not compared with every skill. */
const MOST_WORDS = 200;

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
    const doubts = new Map<string, Doubt | undefined>();
    for (const mention of mentions) {
      const { state, name } = mention;
      const span = inFile(mention.span);
      if (state === 'available' && namesakeOf(snapshot, mention)) {
        const message = `\`${name}\` is bound to the skill that is now called \`${snapshot.nameOf(mention.skill)}\`.`;
        yield { span, message, help: 'Another skill has this name now; Rebind chooses it.' };
      }
      if (state !== 'unknown' || !/[a-z]/.test(name)) continue;
      if (!doubts.has(name) && doubts.size < MOST_WORDS) doubts.set(name, doubtAbout(snapshot, name));
      const { cause, help, meant = [] } = doubts.get(name) ?? {};
      if (cause === undefined) continue;
      const offers = meant.map((each) =>
        offerToReplace(`Change to \`${each}\``, file, inFile(mention.nameSpan), each),
      );
      yield { span, message: `${cause}, so \`$${name}\` is sent as plain text.`, help, offers };
    }
  },
};

interface Doubt {
  readonly cause: string;
  readonly help: string;
  readonly meant?: readonly string[];
}

function doubtAbout(snapshot: Snapshot, name: string): Doubt | undefined {
  const { catalog } = snapshot;
  const namesakes = catalog.byRawName(name).length;
  if (namesakes === 0) {
    if (catalog.unloadable.some(({ rawName }) => rawName === name))
      return { cause: 'This skill does not load', help: 'Mend it first.' };
    if (snapshot.skillsNamed(name).length > 0)
      return {
        cause: 'This skill lies outside every root',
        help: 'Add its folder to `roots` in the settings.',
      };
  }
  const meant = namesMeantBy(catalog, name).filter((each) => {
    const entry = catalog.byName(each);
    return entry?.isEnabled && entry.skill.metadata.userInvocable;
  });
  if (meant.length === 0) return undefined;
  const cause = namesakes > 1 ? `${namesakes} skills have this name` : 'No skill has this name';
  return { cause, help: `Did you mean ${meant.map((each) => `\`${each}\``).join(' or ')}?`, meant };
}
