import fs from 'node:fs';
import { expect, test } from 'vitest';
import { slashCommandOf } from '../../server/syntax/slash.ts';
import { call } from '../support/mock-model.ts';
import { createWorld } from '../support/world.ts';
import { contentsOf, inProject, lastOf, own, startTalk, storedIn } from './talk.ts';

test('what is sent is what prepare prints, and the transcript keeps the parts apart', async () => {
  const tree = { ...own('review', 'Review $ARGUMENTS with !$style.'), ...own('style', 'Use ```tabs```.') };
  const { world, run, requests, transcript, records, fileOf } = await startTalk(tree, [
    { text: ['Fi', 'ne.\n\n```js\nopen'] },
  ]);
  expect((await run('$review  *src*')).stdout).toBe('Fine.\n\n```js\nopen\n');
  expect(lastOf(requests[0])).toBe((await world.json(['prepare', '--json', '$review  *src*'])).prompt);
  expect(
    transcript()
      .replace(/^[^]*?(?=## You)/, '')
      .replace(/@\w{64}/, ''),
  ).toBe(
    [
      '## You',
      '```text\n$review  *src*\n```',
      '### Attached skills',
      '#### style',
      '````text\nUse ```tabs```.\n````',
      '### Prompt',
      '```text\nSkill source: skill://review\n\nReview *src* with [skill:style -- attached].\n```',
      '## Reply',
      'Fine.\n\n```js\nopen\n```\n\n',
    ].join('\n\n'),
  );
  expect(records()[1].invocations).toMatchObject([
    { name: 'style', role: 'required', origin: 'user' },
    { name: 'review', role: 'command', arguments: '*src*' },
  ]);
  const modes = ['.', 'log.jsonl', 'transcript.md'].map((name) => fs.statSync(fileOf(name)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600]);
});

test('--skill invokes, and leaves a $ in the text literal', async () => {
  const { run, requests } = await startTalk({ ...own('a', 'A.'), ...own('b', 'B.'), ...own('c', 'C.') });
  await run('--skill', 'a', '--skill', 'b', '--', '/new $c');
  expect(lastOf(requests[0]).match(/^(?:[ABC]\.|ARGUMENTS: .*)$/gm)).toEqual([
    'A.',
    'ARGUMENTS: /new $c',
    'B.',
    'ARGUMENTS: /new $c',
  ]);
  expect(await run('--skill', 'gone', '--', 'x')).toMatchObject({ status: 1 });
  expect(requests).toHaveLength(1);
});

test('--resume takes an id, or none, and text from standard input', async () => {
  const { world, run, requests, ids } = await startTalk();
  expect(await run('--resume', 'Hello there')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no conversation'),
  });
  await run('one');
  const [first] = ids();
  await run('two');
  await run('--resume', 'three');
  await world.run(['run', '--resume', first!, '-'], { input: 'four' });
  expect(contentsOf(requests[2])).toEqual(['two', 'Done.', 'three']);
  expect(contentsOf(requests[3])).toEqual(['one', 'Done.', 'four']);
  expect((await run('/resume')).stdout).toMatch(new RegExp(`${first}.*one\\b[^]*two`));
  expect(await run('--resume', '../x', 'five')).toMatchObject({ status: 1 });
});

test.each([
  ['/new', 'new'],
  ['\n  /compact  the API \n', 'compact'],
  ['/compact\nthe API', 'compact'],
  ['/etc/hosts is wrong', undefined],
  ['/New', undefined],
  ['/new.', undefined],
  ['\\/new', undefined],
  ['see /new', undefined],
])('%j is the command %s', (text, name) => {
  expect(slashCommandOf(text)?.name).toBe(name);
});

test('an unknown command is not sent, an escaped one is, and a refusal starts no conversation', async () => {
  const { run, requests, ids } = await startTalk({ ...own('deploy'), ...own('broken', '!$gone') });
  expect(await run('/compat')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Did you mean /compact?'),
  });
  expect((await run('/nwe')).stderr).toContain('Did you mean /new?');
  expect((await run('/deploy now')).stderr).toContain('The skill is $deploy.');
  expect(await run('/clear')).toMatchObject({ status: 2, stderr: expect.stringContaining('--resume') });
  expect(await run('$broken')).toMatchObject({ status: 1 });
  expect(ids()).toEqual([]);
  await run('\\/new is a command');
  expect(requests.map(lastOf)).toEqual(['/new is a command']);
});

test("a command's model and effort hold for its own turn only", async () => {
  const tree = {
    ...own('deep', 'Think.', 'model: big', 'effort: high'),
    ...own('odd', 'Hm.', 'effort: heroic'),
  };
  const talk = await startTalk(tree, ['One.', call('Skill', { name: 'deep' })]);
  await talk.run('$deep');
  const { stderr } = await talk.resume('plain');
  await talk.run('$deep $odd');
  const policies = talk.requests.map(({ model, reasoning_effort }) => `${model} ${reasoning_effort}`);
  expect(policies).toEqual(['big high', 'mock undefined', 'mock undefined', 'mock undefined']);
  expect(stderr).toContain('context: fork');
  expect(lastOf(talk.requests[2])).not.toContain('context: fork');
  expect(await talk.run('$odd')).toMatchObject({ status: 1, stderr: expect.stringContaining('"heroic"') });
  expect(talk.requests).toHaveLength(4);
});

test('with no engine, the prompt is printed and agents on PATH are named', async () => {
  const world = createWorld({ ...own('a', 'A.'), '~/bin/gemini': '', 'bin/opencode': '' });
  const env = { PATH: `${world.pathOf('bin')}:${world.pathOf('~/bin')}` };
  const { status, stdout, stderr } = await world.run(['run', '$a'], { env });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^Skill source: \S+\n\nA\.\n$/)]);
  expect(stderr).toContain('nothing was sent. Agents on PATH: gemini.');
  expect(storedIn(world).ids()).toEqual([]);
});

test('/implement attaches the chosen skills, is strict about them, and invokes nothing in the file', async () => {
  const tree = {
    ...own('style', 'Tabs.', 'model: big'),
    ...own('other', 'Other.'),
    'my plan.md': 'Use $other.\n```\n',
  };
  const { world, run, requests } = await startTalk(tree);
  await run('/implement "my plan.md" with $style');
  expect(requests[0]!.model).toBe('mock');
  expect(lastOf(requests[0])).toMatch(
    /Tabs\.[^]*Use \$other\.[^]*Implement it with \[skill:style -- attached\]$/,
  );
  await world.run(['disable', 'style']);
  for (const name of ['style', 'gone'])
    expect((await run(`/implement "my plan.md" $${name}`)).status).toBe(1);
  expect(requests).toHaveLength(1);
});

test('a reply cannot steer the terminal', async () => {
  const { run, transcript } = await startTalk({}, ['a\u001B[2Jb\r\nc']);
  expect((await run('Hi.')).stdout).toBe('a\uFFFD[2Jb\nc\n');
  expect(transcript()).toContain('a\uFFFD[2Jb\nc\n');
});

test.each([
  [['a', '-'], 'from the pipe'],
  [['b', 'a', 'fix the bug'], 'fix the bug'],
])('--skill %j leaves the text to the prompt', async (words, text) => {
  const { world, requests } = await startTalk({ ...own('a', 'A.'), ...own('b', 'B.') });
  await world.run(['run', '--skill', ...words], { input: 'from the pipe' });
  expect(lastOf(requests[0])).toContain(`A.\n\nARGUMENTS: ${text}`);
});

test.each([
  ['$style now', '2 skills have this name', 'local:style'],
  ['mind $deplyo-api', 'No skill has this name', 'deploy-api'],
  ['$broken now', 'This skill does not load', 'Mend it first'],
])('%s is sent as typed, with a warning', async (text, cause, help) => {
  const { world, run, requests } = await startTalk({
    ...own('style', 'Mine.'),
    ...inProject('style', 'Ours.'),
    ...own('deploy-api', 'Deploy.'),
    '.agents/skills/broken/SKILL.md': 'No header.',
  });
  const outputs = [(await run(text)).stderr, (await world.run(['plan', text])).stdout];
  for (const output of outputs) expect(output).toMatch(new RegExp(`${cause}, so .* as plain text.*${help}`));
  expect(lastOf(requests[0])).toBe(text);
  expect((await world.run(['prepare', 'Pay $5 from $HOME, or "$style".'])).stderr).toBe('');
});
