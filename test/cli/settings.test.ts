import { expect, test } from 'vitest';
import { createWorld, skillsIn } from '../support/world.ts';

const PROJECT = '.skillwright/config.json';
const USER = '~/.config/skillwright/config.json';
const SKILLS = skillsIn('.agents/skills', { one: '!$gone' });

test.each([
  [
    PROJECT,
    '{"rules": {"atachment-missing": "off"}}',
    /"rules\.atachment-missing".*mean `attachment-missing`/,
  ],
  [USER, '{"rules": {"cycle": "off"}}', /"rules\.cycle".*mean `attachment-cycle`/],
  [PROJECT, '{"rules": {"constructor": "off"}}', /"rules\.constructor".*skillwright explain/],
  [PROJECT, '{"rules": {"attachment-missing": "warn"}}', /"rules\.attachment-missing".*"warning"/],
  [PROJECT, '{"hosts": ["codex", "vim"]}', /"hosts\.1"/],
  [PROJECT, '{"ignores": []}', /"ignores"/],
  [PROJECT, '{"engine": {"type": "acp", "command": ["sh"]}}', /"engine"/],
  [PROJECT, '{"roots": [],}', /not valid JSON/],
  [USER, '{"version": 2}', /needs a newer skillwright/],
])('%s holding %s is refused by file and key', async (file, text, cause) => {
  const world = createWorld({ ...SKILLS, [file]: text });
  const { status, stdout, stderr } = await world.run(['check']);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(world.pathOf(file));
  expect(stderr).toMatch(cause);
});

test('settings saved with a byte order mark and CRLF are read, and both files count', async () => {
  const world = createWorld({
    ...skillsIn('.agents/skills', { one: '!$mine !$ours' }),
    [PROJECT]: '\uFEFF{\r\n  "$schema": "x",\r\n  "externalSkills": ["ours"]\r\n}\r\n',
    [USER]: '{"version": 1, "externalSkills": ["mine"]}',
  });
  expect((await world.run(['check'])).stdout).toBe('Checked 1 skill: no problems.\n');
});
