import { attachmentsOf, type Attachment } from '../../../catalog/graph.ts';
import { nearestName } from '../../../catalog/nearest-name.ts';
import { resolveName, skillsInReach, spellingOf } from '../../../catalog/resolve.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { rawNameOf } from '../../../syntax/skill-mentions.ts';
import { FILE_START } from '../../../syntax/span.ts';
import { exampleSkill, offerToReplace, type Finding, type Rule } from '../../rule.ts';
import { refusalInDraft } from '../composer/refusal.ts';

export const attachmentMissing: Rule = {
  id: 'attachment-missing',
  level: 'error',
  summary: 'A `!$name` declaration names no skill.',
  explanation:
    'A skill is prepared together with everything that it attaches, or not at all. One unknown name makes every invocation fail, also of the skills that attach this one.\n\nCorrect the name. If the skill is installed from elsewhere, list it under `externalSkills` in the settings.',
  bad: {
    'skills/release/SKILL.md': exampleSkill('release', 'Write the notes as !$house-stile says.'),
    'skills/house-style/SKILL.md': exampleSkill('house-style', 'Use short sentences.'),
  },
  good: {
    'skills/release/SKILL.md': exampleSkill('release', 'Write the notes as !$house-style says.'),
    'skills/house-style/SKILL.md': exampleSkill('house-style', 'Use short sentences.'),
  },
  needsIndex: true,
  composer: refusalInDraft('attachment-missing'),
  *skill(skill, snapshot) {
    for (const attachment of attachmentsOf(snapshot, skill)) {
      const { name, span } = attachment.declaration;
      if (attachment.candidates.length > 0 || snapshot.settings.externalSkills?.includes(name)) continue;
      yield { span, ...explain(snapshot, attachment) };
    }
  },
};

function explain(
  snapshot: Snapshot,
  { from, declaration: { name, nameSpan } }: Attachment,
): Omit<Finding, 'span'> {
  const rawName = name.slice(name.lastIndexOf(':') + 1);
  const outcome = `so invoking \`${snapshot.nameOf(from)}\` fails`;
  const [unprefixed] = rawName === name ? [] : resolveName(snapshot, from, rawName);
  const unusable = [...snapshot.catalog.unloadable, ...snapshot.skillsNamed(rawName)].find(
    (skill) => skill.rawName === name,
  );
  if (unusable) {
    const cause = unusable.loadFault ? 'does not load' : 'lies outside every skill root';
    return {
      message: `The skill \`${name}\` ${cause}, ${outcome}.`,
      help: unusable.loadFault
        ? 'Mend that skill first.'
        : 'Move it into a root, or add its folder to `roots` in the settings.',
      related: [{ file: unusable.file, span: FILE_START, message: `This skill ${cause}` }],
    };
  }
  // Few names are close, and this runs at each keystroke of a name.
  const isClose = (other: string): boolean => nearestName(rawName, [rawNameOf(other)]) !== undefined;
  const others = [...skillsInReach(snapshot, from, isClose)].filter((skill) => skill.source !== from.source);
  const nearest = nearestName(
    rawName,
    others.map((skill) => skill.rawName),
  );
  const meant = unprefixed ?? others.find((skill) => skill.rawName === nearest);
  const spelling = meant && spellingOf(snapshot, from, meant);
  const message = `No skill is called \`${name}\`, ${outcome}.`;
  if (!spelling)
    return { message, help: 'Create that skill, or put the marker in a code span if it is an example.' };
  const offer = offerToReplace(`Change to \`${spelling}\``, from.file, nameSpan, spelling);
  return { message, help: `Did you mean \`${spelling}\`?`, offers: [offer] };
}
