import { expect, test } from 'vitest';
import { skill } from '../support/world.ts';
import { checked, confinedWorld, fileOf, lines, served, WITNESS } from './setup.ts';

const LIMIT = { 'limit-exceeded': 1 };
const SLOW = { timeout: 180_000 };

const bomb = `a0: &a0 [x]\n${lines(30, (n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`)}`;

/** A name, a body, header lines and the findings. */
const SKILLS = [
  ['alias-bomb', '', bomb, LIMIT],
  ['many-keys', '', lines(5000, (n) => `k${n}: v`), undefined],
  ['repeated-keys', '', lines(10_001, () => 'k: v'), { 'yaml-duplicate-key': 10_000 }],
  ['deep-flow', '', `k: ${'['.repeat(60_000)}`, LIMIT],
  ['deep-block', '', `k:\n${'- '.repeat(30_000)}a`, LIMIT],
  ['deep-quotes', '>'.repeat(50_000), '', LIMIT],
  ['deep-list', lines(175, (n) => `${'  '.repeat(n)}- a`), '', LIMIT],
  ['huge', 'x'.repeat(20_000_000), '', LIMIT],
];

/** Each takes remark from many seconds to hours. */
const SLOW_BODIES = [
  ['brackets', `${'['.repeat(50_000)}${']'.repeat(50_000)}`],
  ['emphasis', `${'*a **a '.repeat(20_000)}b${' a** a*'.repeat(20_000)}`],
];

test.each(['satteri', 'remark'])('with %s, no oversized skill hides another', SLOW, async (parser) => {
  const tree = SKILLS.map(([name, body, header]) => [fileOf(name), skill(name, body || 'Text.', header)]);
  const world = confinedWorld(Object.fromEntries(tree), parser);
  const expected = SKILLS.filter(([, , , found]) => found).map(([name, , , found]) => [fileOf(name), found]);
  expected.push([WITNESS, { 'description-missing': 1 }]);
  expect(await checked(world)).toEqual(Object.fromEntries(expected));

  const { editor, rulesOf } = await served(world);
  for (const [file] of expected) await editor.type(file);
  for (const [file, found] of expected)
    await expect.poll(() => rulesOf(file), { timeout: 30_000 }).toEqual(Object.keys(found));
});

test.each(SLOW_BODIES)('nested %s are read by satteri, and reported with remark', SLOW, async (_, body) => {
  const tree = { [fileOf('slow')]: skill('slow', `Run \`a\` and !$witness [it](gone.md)\n\n${body}`) };
  expect(await checked(confinedWorld(tree))).toMatchObject({
    [fileOf('slow')]: { 'broken-link': 1 },
    [WITNESS]: {},
  });
  expect(await checked(confinedWorld(tree, 'remark'))).toMatchObject({
    [fileOf('slow')]: LIMIT,
    [WITNESS]: {},
  });
});

test('a skill that remark gives up on is not invoked', SLOW, async () => {
  const body = `Run \`a\` and !$witness ${'<!--'.repeat(250_000)}`;
  const world = confinedWorld({ [fileOf('slow')]: skill('slow', body) }, 'remark');
  expect(await world.json(['plan', '$slow', '--json'])).toMatchObject({ error: { code: 'limit-exceeded' } });
});

test('remark finds a broken link in a paragraph with thousands of marks', async () => {
  const body = `See [it](gone.md).\n${lines(1100, (n) => `| a_${n} | b_${n} |`)}`;
  const world = confinedWorld({ [fileOf('table')]: skill('table', body) }, 'remark');
  expect((await checked(world))[fileOf('table')]).toMatchObject({ 'broken-link': 1 });
});

test('a bundled page that cannot be read is reported', async () => {
  const page = '.agents/skills/a/notes.md';
  const world = confinedWorld({ [fileOf('a')]: skill('a', 'See [it](notes.md).'), [page]: '>'.repeat(5000) });
  expect((await checked(world))[page]).toEqual(LIMIT);
});

test('thousands of open parentheses in a rule hide no finding', async () => {
  const world = confinedWorld({
    [fileOf('a')]: skill('a', '!`date`', `allowed-tools: ${'Bash('.repeat(12_000)}`),
  });
  expect((await checked(world))[fileOf('a')]).toMatchObject({ 'injection-not-allowed': 1 });
});

test('a draft of a million list items keeps its code as text', SLOW, async () => {
  const world = confinedWorld({
    [fileOf('review')]: skill('review'),
    'a.compose.md': `$reveiw, not \`$reviw\`\n\n\`\`\`\n$revie\n\`\`\`\n\n${'- a\n'.repeat(1_000_000)}`,
  });
  expect((await checked(world))['a.compose.md']).toEqual({ 'unknown-mention': 1 });
});

test('a draft of two million mentions is refused', SLOW, async () => {
  const input = '$a '.repeat(2_000_000);
  const world = confinedWorld({ [fileOf('a')]: skill('a'), 'a.compose.md': input });
  expect(await checked(world)).toMatchObject({ [WITNESS]: {} });
  expect(await world.json(['plan', '-', '--json'], { input })).toMatchObject({
    error: { code: 'limit-exceeded' },
  });
});

test.each([
  ['brackets', `k: ${'['.repeat(60_000)}`],
  ['closed brackets', `k: ${'[{a: '.repeat(8000)}b${'}]'.repeat(8000)}`],
  ['items that end at once', `k:\n${'- '.repeat(30_000)}a\nl: b`],
])('hosts survives a header of nested %s', async (_, header) => {
  const world = confinedWorld({ [fileOf('deep')]: skill('deep', 'Text.', header) });
  const { stdout, stderr } = await world.run(['hosts']);
  expect(stderr).toBe('');
  expect(stdout).toContain('witness');
  expect((await checked(world))[fileOf('deep')]).toEqual(LIMIT);
});

test('tens of thousands of findings all arrive', SLOW, async () => {
  const body = lines(20_000, (n) => `!$gone${n}`);
  const world = confinedWorld({ [fileOf('many')]: skill('many', body) });
  expect(await checked(world)).toMatchObject({
    [fileOf('many')]: { 'attachment-missing': 20_000 },
    [WITNESS]: {},
  });
  const { editor, rulesOf } = await served(world);
  await editor.type(fileOf('many'));
  await expect.poll(() => rulesOf(fileOf('many')), { timeout: 30_000 }).toContain('attachment-missing');
});

test('a megabyte of brackets beside a skill is reported', async () => {
  const [sidecar, manifest] = ['.agents/skills/a/agents/openai.yaml', '.claude-plugin/plugin.json'];
  const world = confinedWorld({
    [fileOf('a')]: skill('a'),
    [sidecar]: '['.repeat(1_000_000),
    [manifest]: `{"name": "p", "skills": 3, "x": ${'['.repeat(400_000)}${']'.repeat(400_000)}}`,
  });
  expect(await checked(world)).toEqual({
    [sidecar]: { 'sidecar-invalid': 1 },
    [manifest]: { 'plugin-manifest-invalid': 1 },
    [WITNESS]: { 'description-missing': 1 },
  });
});
