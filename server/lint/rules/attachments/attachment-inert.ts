import { resolveName } from '../../../catalog/resolve.ts';
import type { InertMarker } from '../../../syntax/body.ts';
import { textOf } from '../../../syntax/span.ts';
import { exampleSkill, offerToReplace, type Rule } from '../../rule.ts';

const STYLE = exampleSkill('style', 'Use short sentences.');

const CAUSES: Partial<Record<InertMarker['reason'], string>> = {
  'runs-on': 'a letter, `_` or `:` follows the name',
  'bad-name': 'a skill name has only lower-case letters, digits and hyphens',
  placeholder: 'it reads as `!` and an argument placeholder',
  'in-template': "it is part of another declaration's arguments",
};

export const attachmentInert: Rule = {
  id: 'attachment-inert',
  level: 'warning',
  summary: 'Something written like `!$name` is read as plain text.',
  explanation:
    'A declaration ends where its name ends. When a letter, `_` or `:` follows, when the name is an argument of this skill, or when it stands in the arguments of another declaration, nothing is attached and the model sees the marker as typed.\n\nA marker in code or after a backslash is taken to be an example, and is not reported.',
  bad: {
    'skills/release/SKILL.md': exampleSkill('release', '!$style: follow it closely.'),
    'skills/style/SKILL.md': STYLE,
  },
  good: {
    'skills/release/SKILL.md': exampleSkill('release', 'Follow !$style closely.'),
    'skills/style/SKILL.md': STYLE,
  },
  needsIndex: true,
  *skill(skill, snapshot) {
    if (!skill.text.includes('!$')) return;
    for (const { marker, span, reason } of skill.body.inertMarkers) {
      const cause = CAUSES[reason];
      if (marker !== 'declaration' || !cause) continue;
      const written = textOf(skill.text, span);
      const message = `\`${written}\` attaches nothing: ${cause}.`;
      if (reason === 'placeholder' || reason === 'in-template') {
        yield { span, message, help: 'Name the skill itself, in a declaration of its own.' };
        continue;
      }
      // `!$isValid` in unfenced PHP means no skill.
      const typed = written.slice(2).toLowerCase();
      const readings = [typed.replace(/[:_]+$/, '').replaceAll('_', '-'), typed.replace(/[:_].*/, '')];
      const meant = readings.find((name) => resolveName(snapshot, skill, name).length > 0);
      if (!meant) continue;
      const rest = written.slice(2 + meant.length);
      const mended = `!$${meant}${rest && ` ${rest}`}`;
      const offer = offerToReplace(`Change to \`${mended}\``, skill.file, span, mended);
      yield { span, message, help: `Write \`${mended}\`.`, offers: [offer] };
    }
  },
};
