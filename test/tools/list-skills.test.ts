import { expect, test } from 'vitest';
import { createWorld, skill, skillsIn } from '../support/world.ts';
import { openTools } from './host.ts';

const heads = ({ text }: { text: string }) => text.split('\n').map((line) => line.split(':')[0]);

const TREE = {
  '.agents/skills/plain/SKILL.md': skill('plain', 'x', 'display-name: Café Guide'),
  '.agents/skills/scoped/SKILL.md': skill('scoped', 'x', 'paths: "*.ts"'),
  '.agents/skills/manual/SKILL.md': skill('manual', 'x', 'disable-model-invocation: true'),
};

test('only a query finds a dormant skill, and none finds one that is for the user alone', async () => {
  const { call } = await openTools(createWorld(TREE));
  for (const input of [{}, undefined, '', { query: null }, { query: ' ' }]) {
    expect(heads(await call('ListSkills', input))).toEqual(['- plain']);
  }
  expect(heads(await call('ListSkills', { query: 'HELP WITH' }))).toEqual([
    '- plain',
    '- scoped [dormant path-scoped]',
  ]);
  expect(heads(await call('ListSkills', { query: 'cafe\u0301' }))).toEqual(['- plain']);
  expect(await call('ListSkills', { query: 'manual' })).toEqual({ text: 'No skill matches.' });
});

test('a skill that is awake is listed like any other', async () => {
  const { call } = await openTools(createWorld(TREE), { isAwake: () => true });
  expect(heads(await call('ListSkills', {}))).toEqual(['- plain', '- scoped']);
});

test('25 entries of one line and 1,536 characters each, and a count of the rest', async () => {
  const { call } = await openTools(
    createWorld({
      '.agents/skills/a/SKILL.md': `---\ndescription: |\n  One.\n  - fake: ${'x'.repeat(3000)}\n---\n`,
      ...skillsIn('.agents/skills', Object.fromEntries([...Array(29).keys()].map((n) => [`s${n}`, 'x']))),
    }),
  );
  const lines = (await call('ListSkills', {})).text.split('\n');
  expect(lines[0]).toMatch(/^- a: One\. - fake: x+\.\.\. \(skill:\/\/a@[0-9a-f]{64}\)$/);
  expect(lines[0]).toHaveLength(1536);
  expect(lines.slice(25)).toEqual(['', '5 more. Narrow the list with a query.']);
});

test('input of the wrong shape is an error that names the field', async () => {
  const { call } = await openTools(createWorld());
  expect(await call('ListSkills', { query: 1 })).toEqual({
    isError: true,
    text: expect.stringContaining('query'),
  });
  expect((await call('Skill', '{"name": ')).isError).toBe(true);
});
