import { FILE_START } from '../../../syntax/span.ts';
import { audienceOf } from '../../hosts/audience.ts';
import type { Rule } from '../../rule.ts';
import { exampleFields } from '../header/entries.ts';

export const unreadableFile: Rule = {
  id: 'unreadable-file',
  level: 'error',
  summary: 'The SKILL.md cannot be read.',
  explanation:
    'It is a pipe, a device, a folder, a link in a loop or a file without read permission. No agent can load it, and one that opens a pipe may wait for ever.\n\nReplace it with an ordinary, readable file.',
  bad: { 'skills/release/SKILL.md/notes.txt': 'Here SKILL.md is a folder.\n' },
  good: exampleFields(),
  *skill(skill, snapshot) {
    const { fault } = skill.file;
    if (fault?.kind !== 'unreadable') return;
    yield {
      span: FILE_START,
      message: `The file cannot be read: ${fault.reason}. No agent loads the skill.`,
      help: 'Replace it with an ordinary, readable file.',
      hosts: audienceOf(snapshot, skill),
    };
  },
};
