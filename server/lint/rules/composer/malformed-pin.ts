import { readComposer } from '../../../plan/composer.ts';
import { refuseMalformedPin } from '../../../plan/planner.ts';
import { exampleSkill, offerToReplace, type Rule } from '../../rule.ts';

const audit = { '.agents/skills/audit/SKILL.md': exampleSkill('audit', 'Look for faults.') };

export const malformedPin: Rule = {
  id: 'malformed-pin',
  level: 'error',
  summary: 'A pinned skill has an address that cannot be read.',
  explanation:
    'A pin, `[$name](skill://name@DIGEST)`, names one exact file. If its address is cut or changed, no skill can safely stand in for it, so the draft cannot be sent.\n\nGo back to the plain name, and pin it again.',
  bad: { ...audit, 'ask.compose.md': '[$audit](skill://audit@12ab) src\n' },
  good: { ...audit, 'ask.compose.md': '$audit src\n' },
  *composer(file, snapshot) {
    const { mentions, inFile } = readComposer(snapshot, file);
    for (const { state, name, span } of mentions) {
      if (state !== 'malformed') continue;
      yield {
        span: inFile(span),
        message: `${refuseMalformedPin(name).error.message} This draft cannot be sent.`,
        offers: [offerToReplace(`Change to \`$${name}\``, file, inFile(span), `$${name}`)],
      };
    }
  },
};
