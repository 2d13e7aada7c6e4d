import { lineEndOf, spanAt } from '../../../syntax/span.ts';
import { isNull, stringOf } from '../../../syntax/yaml.ts';
import { hostsRejecting, soDropped } from '../../hosts/audience.ts';
import { offerToReplace, type Rule } from '../../rule.ts';
import { isMisplaced } from '../fields/misplaced-key.ts';
import { isMisspelled } from '../fields/misspelled-key.ts';
import { entryAt, exampleFields, exampleHeader, hasFields } from '../header/entries.ts';
import { cutPartOf } from '../header/yaml-comment-truncation.ts';

export const descriptionMissing: Rule = {
  id: 'description-missing',
  level: 'error',
  summary: 'The header has no `description`, or an empty one.',
  explanation:
    'A model picks skills by their descriptions alone. Codex, Gemini CLI and pi drop a skill that has none, opencode hides it from the model, and Copilot CLI and Claude Code take the start of the body.\n\nSay what the skill does and when to use it.',
  bad: exampleHeader('name: release'),
  good: exampleFields(),
  *skill(skill, snapshot) {
    if (!hasFields(skill)) return;
    const entry = entryAt(skill, 'description');
    if (entry && !isNull(entry.value) && stringOf(entry.value)?.trim() !== '') return;
    const hasOtherCause = entry
      ? cutPartOf(skill, entry)
      : isMisspelled(skill, 'description') || isMisplaced(skill, 'description');
    if (hasOtherCause) return;
    const hosts = hostsRejecting(snapshot, skill, 'description');
    const outcome = hosts.length > 0 ? soDropped(hosts) : ', so the model is not told when to use the skill.';
    const line = `description: ${lineEndOf(skill.text)}`;
    yield {
      span: entry?.keySpan ?? skill.header.opener,
      message: `${entry ? '`description` is empty' : 'The header has no `description`'}${outcome}`,
      help: 'Say what the skill does and when to use it.',
      severity: hosts.length > 0 ? 'error' : 'warning',
      hosts,
      offers: entry
        ? []
        : [offerToReplace('Add `description`', skill.file, spanAt(skill.header.span.end, 0), line)],
    };
  },
};
