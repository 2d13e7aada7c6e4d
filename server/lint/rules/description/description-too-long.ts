import { formatCount } from '../../../../shared/count.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { hostsRejecting, soDropped } from '../../hosts/audience.ts';
import { descriptionLengthOf } from '../../hosts/copilot.ts';
import type { Rule } from '../../rule.ts';
import { exampleFields, exampleHeader } from '../header/entries.ts';
import { descriptionOf } from './descriptions.ts';

export const descriptionTooLong: Rule = {
  id: 'description-too-long',
  level: 'error',
  summary: 'The description is longer than 1,024 characters.',
  explanation:
    'That is the limit of the Agent Skills format, and Copilot CLI drops a skill that passes it. It counts UTF-16 units, not bytes: a Chinese character is one, and most emoji are two.\n\nKeep what the skill does and when to use it, and move the rest into the body.',
  bad: exampleHeader(
    'name: release',
    'description: >',
    ...Array.from(
      { length: 17 },
      (_, index) => `  Use when the release notes of product line ${index + 1} are to be written.`,
    ),
  ),
  good: exampleFields(),
  *skill(skill, snapshot) {
    const length = descriptionLengthOf({ text: skill.text, root: skill.header.loaded.root });
    const description = length > LIMITS.descriptionLength ? descriptionOf(skill) : undefined;
    const hosts = description ? hostsRejecting(snapshot, skill, 'description') : [];
    if (!description || hosts.length === 0) return;

    const counting =
      Array.from(description.text).length < description.text.length ? ', counting an emoji as two,' : '';
    yield {
      span: description.span,
      message: `The description has ${formatCount(length)} characters${counting} and the limit is 1,024${soDropped(hosts)}`,
      help: `Shorten it by ${formatCount(length - LIMITS.descriptionLength)}, and move the detail into the body.`,
      hosts,
    };
  },
};
