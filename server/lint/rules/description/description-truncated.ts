import { formatCount } from '../../../../shared/count.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { stringOf } from '../../../syntax/yaml.ts';
import { audienceOf, hostsRejecting } from '../../hosts/audience.ts';
import { CLAUDE_ENTRY_CHARACTERS } from '../../hosts/claude.ts';
import type { Rule } from '../../rule.ts';
import { entryAt, exampleFields, exampleHeader, tailOf } from '../header/entries.ts';
import { cutPartOf } from '../header/yaml-comment-truncation.ts';
import { descriptionOf, isPlaceholder } from './descriptions.ts';

/** The lengths at which importers and generators cut. */
const CUTS = new Set([100, 120, 150, 160, 200, 250, 255, 256, 300, 400, 500, 512, 1000, 1024]);
const DANGLING = /(?:[,(]|\s(?:an?|the|and|or|when|such as|including|e\.g\.,?))$/;

export const descriptionTruncated: Rule = {
  id: 'description-truncated',
  level: 'warning',
  summary: 'The description breaks off, or an agent cuts it short.',
  explanation:
    'Scripts that import skills often cut descriptions at a round length, and what is lost is the end, which says when to use the skill. Claude Code itself lists only the first 1,536 characters of `description` and `when_to_use` together.\n\nFinish the sentence, or shorten the text so that it fits.',
  bad: exampleHeader(
    'name: release',
    'description: Writes release notes. Use when a version is tagged, a hotfix ships, or',
  ),
  good: exampleFields(),
  *skill(skill, snapshot) {
    const description = descriptionOf(skill);
    if (!description) return;
    const { text, span } = description;
    const entry = entryAt(skill, 'description');
    const how = howItBreaksOff(text);
    if (how && !isPlaceholder(text) && !(entry && cutPartOf(skill, entry))) {
      const message = `The description breaks off ${how}, at “${tailOf(text)}”, so the model never reads the rest.`;
      yield { span, message, help: 'Finish the sentence.' };
      return;
    }
    const length = text.length + (stringOf(entryAt(skill, 'when_to_use')?.value)?.trim().length ?? 0);
    if (length <= CLAUDE_ENTRY_CHARACTERS || !audienceOf(snapshot, skill).includes('claude')) return;
    if (text.length > LIMITS.descriptionLength && hostsRejecting(snapshot, skill, 'description').length > 0)
      return;
    const subject = length > text.length ? '`description` and `when_to_use` have' : 'The description has';
    yield {
      span,
      message: `${subject} ${formatCount(length)} characters, and Claude Code lists only the first 1,536.`,
      help: 'Put when to use the skill first, and move the detail into the body.',
      hosts: ['claude'],
    };
  },
};

function howItBreaksOff(text: string): string | undefined {
  const { length } = text;
  const ellipsis = /(?:\.\.\.|…)$/.exec(text.slice(-3))?.[0].length;
  if (ellipsis)
    return CUTS.has(length) || CUTS.has(length - ellipsis)
      ? `after ${length - ellipsis} characters`
      : undefined;
  if (DANGLING.test(text.slice(-12))) return 'in mid-sentence';
  // An author who ends one sentence with a full stop ends the last with one too.
  const isUnfinished = CUTS.has(length) && /[\w-]$/.test(text) && /[a-z]\. [A-Z]/.test(text);
  return isUnfinished ? `after exactly ${length} characters` : undefined;
}
