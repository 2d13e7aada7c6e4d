import { expect, test } from 'vitest';
import { HOST_IDS } from '../../shared/hosts.ts';
import { createWorld, skillsIn } from '../support/world.ts';

test('a new skill has no findings, and every agent loads it', async () => {
  const world = createWorld();
  const description = 'Use when: a "release" #1 is due.\nOr yes.';
  const created = await world.run(['new', 'release-notes', '--description', description]);
  expect(created).toMatchObject({ status: 0, stdout: '.agents/skills/release-notes/SKILL.md\n' });
  expect((await world.run(['new', 'on'])).status).toBe(0);

  const named = HOST_IDS.flatMap((id) => ['--host', id]);
  expect(await world.json(['check', '--format', 'json', ...named])).toMatchObject({
    files: 2,
    diagnostics: [],
  });
  const loaded = (name: string) => ({
    hosts: Object.fromEntries(HOST_IDS.map((id) => [id, { loaded: true, name }])),
  });
  const { skills } = await world.json(['hosts', '--json']);
  expect(skills).toMatchObject([loaded('on'), loaded('release-notes')]);
  expect(skills[1].hosts.pi.description).toBe(description.replace('\n', ' '));
  expect((await world.run(['list'])).stderr).toBe('');
  expect(world.exists('.claude/skills/release-notes/SKILL.md')).toBe(true);
});

test('it joins the skills that a repository publishes, or goes where it is told', async () => {
  const world = createWorld(skillsIn('skills', { a: '' }));
  expect((await world.run(['new', 'b'], { cwd: 'skills' })).stdout).toBe('b/SKILL.md\n');
  expect((await world.run(['new', 'c', '--in', 'my plugin/skills'])).stdout).toBe(
    'my plugin/skills/c/SKILL.md\n',
  );
  expect(world.exists('.claude')).toBe(false);
});

test.each([
  ['My Skill', 'not a valid name'],
  ['a', 'taken by .claude/skills/a/SKILL.md'],
  ['broken', 'taken by .agents/skills/broken/SKILL.md'],
  ['other', 'exists already'],
])('the name %j is refused, and nothing is replaced', async (name, reason) => {
  const kept = {
    '.agents/skills/broken/SKILL.md': 'Mine.',
    '.agents/skills/other/SKILL.md': '---\nname: x\n---\n',
  };
  const world = createWorld({ ...skillsIn('.claude/skills', { a: '' }), ...kept });
  expect(await world.run(['new', name])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(reason),
  });
  expect(Object.keys(kept).map(world.read)).toEqual(Object.values(kept));
});
