import path from 'node:path';
import { childPath } from '../../../catalog/paths.ts';
import { SKILL_FILE_NAME } from '../../../syntax/skill.ts';
import { lineAround } from '../../../syntax/span.ts';
import { audienceOf, hostsDo } from '../../hosts/audience.ts';
import { HOSTS } from '../../hosts/index.ts';
import { whyNotFound } from '../../hosts/placement.ts';
import type { Rule } from '../../rule.ts';
import { EXAMPLE_PATH, exampleFields, isLoose } from '../header/entries.ts';

export const skillFilenameCase: Rule = {
  id: 'skill-filename-case',
  level: 'error',
  summary: 'The file is called `skill.md` or the like, not `SKILL.md`.',
  explanation:
    'Agents look for exactly `SKILL.md`. Another case can work on macOS and Windows, whose file systems ignore it, and then fails on Linux.\n\nRename the file with `git mv`, so that Git records the change on those systems too.',
  bad: { 'skills/release/skill.md': exampleFields()[EXAMPLE_PATH] ?? '' },
  good: exampleFields(),
  *skill(skill, snapshot) {
    const name = path.basename(skill.path);
    if (name === SKILL_FILE_NAME || isLoose(skill)) return;
    const hosts = audienceOf(snapshot, skill).filter((id) => whyNotFound(snapshot, HOSTS[id], skill.path));
    const to = childPath(skill.folder, SKILL_FILE_NAME);
    const outcome =
      hosts.length > 0 ? hostsDo(hosts, 'overlook', 'the skill') : 'most agents overlook the skill';
    yield {
      span: lineAround(skill.text, 0),
      message: `The file is called \`${name}\`, not \`SKILL.md\`, so on Linux ${outcome}.`,
      help: 'Rename it to `SKILL.md`.',
      hosts,
      offers: [{ title: 'Rename to `SKILL.md`', changes: [{ kind: 'rename', from: skill.path, to }] }],
    };
  },
};
