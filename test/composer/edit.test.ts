import fs from 'node:fs';
import { expect, test } from 'vitest';
import { COMMAND, createWorld, skill, type Tree } from '../support/world.ts';

const SKILLS = {
  '~/.agents/skills/review/SKILL.md': skill('review', 'Review $ARGUMENTS. Never write $style.'),
  '~/.agents/skills/style/SKILL.md': skill('style', 'STYLE'),
  '~/.agents/skills/broken/SKILL.md': skill('broken', '!$absent'),
  '~/.agents/skills/deep/SKILL.md': skill('deep', 'Dig.', 'context: fork', 'model: large'),
  '~/.agents/skills/narrow/SKILL.md': skill('narrow', 'Look.', 'ptc-primitives: [Read]'),
};

/** It notes what it was shown, then types `$TYPED` if there is one. */
const EDITOR = `
const fs = require('node:fs');
const file = process.argv.at(-1);
fs.writeFileSync('seen.json', JSON.stringify({ file, text: fs.readFileSync(file, 'utf8') }));
if (process.env.TYPED) fs.writeFileSync(file, process.env.TYPED);
process.exitCode = Number(process.env.STATUS ?? 0);
`;

function agent(editor: unknown = [process.execPath, 'editor.cjs'], more: Tree = {}) {
  const settings = { '~/.config/skillwright/config.json': JSON.stringify({ editor: editor ?? undefined }) };
  const world = createWorld({ ...SKILLS, ...settings, 'editor.cjs': EDITOR, ...more });
  let count = 0;
  /** Like an agent, it hands over a new temporary file each time. */
  const edit = async (text: string, env: Record<string, string> = {}) => {
    const file = `../prompt ${++count}.md`;
    world.write({ [file]: text });
    const result = await world.run(['edit', file], { env });
    const seen = world.exists('seen.json') ? JSON.parse(world.read('seen.json')) : undefined;
    return { ...result, seen, text: world.read(file) };
  };
  return { world, edit };
}

test('the agent gets the prepared prompt, and editing it again shows the typed draft', async () => {
  const { world, edit } = agent();
  const first = await edit('', { TYPED: '\uFEFF$review src\r\n' });
  expect(first).toMatchObject({
    status: 0,
    stderr: '',
    text: expect.stringMatching(/Review src\. Never write \$style\.$/),
  });
  expect(first.seen.file).toMatch(/\.skillwright\/state\/composers\/.*\.compose\.md$/);
  expect(fs.readdirSync(world.pathOf('.skillwright/state/composers'))).toEqual([]);

  const again = await edit(`${first.text.replaceAll('\n', '\r\n')} and test\n`);
  expect(again.seen.text).toBe('$review src and test');
  expect(again.text).toContain('Review src and test.');
  expect(again.text).not.toContain('STYLE');
});

test.each(['/compact keep $style', '/my-plugin:ship $style'])(
  "the agent's own %s is left as typed",
  async (typed) => {
    expect(await agent().edit('', { TYPED: typed })).toMatchObject({ status: 0, text: typed });
  },
);

test('a prepared prompt that was changed is never scanned for skills', async () => {
  const { edit } = agent();
  const changed = (await edit('$review src')).text.replace('Never', 'Do');
  expect(await edit(changed)).toMatchObject({
    status: 1,
    text: changed,
    stderr: expect.stringContaining('second time'),
  });
});

test('a refusal says why and keeps the draft, also where the agent throws it away', async () => {
  const { edit } = agent();
  const typed = '$broken a long message\n';
  expect(await edit('start', { TYPED: typed })).toMatchObject({
    status: 1,
    text: typed,
    stderr: expect.stringContaining('absent'),
  });
  expect((await edit('start', { TYPED: '$style' })).seen.text).toBe(typed);
  expect((await edit('start')).seen.text).toBe('start');
});

test('an editor that is quit changes nothing, and loses nothing', async () => {
  const { world, edit } = agent();
  const { status, text, stderr, seen } = await edit('start', { TYPED: '$style', STATUS: '1' });
  expect({ status, text }).toEqual({ status: 1, text: 'start' });
  expect(stderr).toContain(seen.file);
  expect(world.read(seen.file)).toBe('$style');
});

test('a fork and a model are reported, and a restriction is refused', async () => {
  const { edit } = agent();
  expect(await edit('$deep x')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/fork[^]*model large/),
  });
  expect(await edit('$narrow x')).toMatchObject({ status: 1, text: '$narrow x' });
});

test('the editor is never skillwright itself', async () => {
  const unset = agent(null);
  const message = expect.stringContaining('"editor"');
  expect(await unset.edit('x', { EDITOR: 'skillwright edit' })).toMatchObject({
    status: 2,
    stderr: message,
    text: 'x',
  });
  const real = `"${process.execPath}" editor.cjs`;
  expect((await unset.edit('x', { VISUAL: 'skillwright edit', EDITOR: real })).seen.text).toBe('x');

  const wrapped = agent(['sh', 'wrapper'], { wrapper: `exec "${process.execPath}" "${COMMAND}" edit "$1"` });
  expect(await wrapped.edit('x')).toMatchObject({ status: 1, stderr: message, text: 'x' });
  expect(await agent(['no-such-editor']).edit('x')).toMatchObject({ status: 2, text: 'x' });
});

test("a separator in the agent's text loses nothing, and one from Send closes its draft", async () => {
  const { edit } = agent();
  const text = 'Explain this line:\n<!-- skillwright: sent -->\nPlease.';
  expect(await edit(text)).toMatchObject({ status: 0, text });
  expect(await edit('', { TYPED: text })).toMatchObject({ status: 0, text: 'Please.' });
});

test.each([
  ['.skillwright', '../home/out'],
  ['.skillwright/state', '../../home/out'],
  ['.skillwright/state/composers', '../../../home/out'],
])('no draft is written through a link at %s', async (name, link) => {
  const { world, edit } = agent(undefined, { '~/out/kept': '', [name]: { link } });
  expect(await edit('Private.')).toMatchObject({
    stderr: expect.stringContaining(`${name} is a link`),
    text: 'Private.',
  });
  expect(fs.readdirSync(world.pathOf('~/out'))).toEqual(['kept']);
});
