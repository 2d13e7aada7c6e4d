import path from 'node:path';
import { lineEndOf, spanAt } from '../../../syntax/span.ts';
import { isNull, stringOf } from '../../../syntax/yaml.ts';
import { hostsRejecting, soDropped } from '../../hosts/audience.ts';
import type { Rule } from '../../rule.ts';
import { isMisspelled } from '../fields/misspelled-key.ts';
import {
  EXAMPLE_DESCRIPTION,
  entryAt,
  exampleFields,
  exampleHeader,
  fixOrOffer,
  hasFields,
} from '../header/entries.ts';
import { slugOf } from './names.ts';

export const nameMissing: Rule = {
  id: 'name-missing',
  level: 'error',
  summary: 'The header has no `name`.',
  explanation:
    'The Agent Skills format requires a name. Gemini CLI and opencode drop a skill that has none, and the other agents use its folder.\n\nAdd `name`, the same as the folder. In `.claude/skills` and the other folders of an agent that needs no name, this is not reported.',
  bad: exampleHeader(EXAMPLE_DESCRIPTION),
  good: exampleFields(),
  *skill(skill, snapshot) {
    if (skill.metadata.name !== undefined || !hasFields(skill)) return;
    const entry = entryAt(skill, 'name');
    if (entry ? !isNull(entry.value) && stringOf(entry.value)?.trim() !== '' : isMisspelled(skill, 'name'))
      return;
    const hosts = hostsRejecting(snapshot, skill, 'name');
    if (hosts.length === 0 && skill.loadFault !== 'name') return;

    const { text, header } = skill;
    const folder = path.basename(skill.folder);
    const name = /^[\d-]*$|^(?:true|false|null|0[xo].*|\d+e\d+)$/.test(slugOf(folder))
      ? `"${slugOf(folder)}"`
      : slugOf(folder);
    const edit = entry
      ? {
          span: { start: entry.keySpan.end, end: Math.max(entry.value.span.end, entry.keySpan.end + 1) },
          text: `: ${name}${text[entry.value.span.end] === '#' ? ' ' : ''}`,
        }
      : { span: spanAt(header.span.start, 0), text: `name: ${name}${lineEndOf(text)}` };
    const startsInFirstColumn = header.entries.every(({ keySpan }) => text[keySpan.start - 1] === '\n');
    const isSafe =
      header.entries.length > 0 &&
      startsInFirstColumn &&
      slugOf(folder) === folder &&
      skill.folder !== snapshot.project;
    yield {
      span: entry?.keySpan ?? header.opener,
      message: `${entry ? '`name` is empty' : 'The header has no `name`'}${soDropped(hosts)}`,
      hosts,
      ...(slugOf(folder) !== '' &&
        fixOrOffer(skill, { title: `Name it \`${slugOf(folder)}\``, edits: [edit] }, isSafe)),
    };
  },
};
