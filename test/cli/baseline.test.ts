import { expect, test } from 'vitest';
import { startEditor } from '../support/editor.ts';
import { createWorld, skill, skillsIn, type World } from '../support/world.ts';

const BASELINE = '.skillwright/baseline.json';
const OLD = 'skills/old/SKILL.md';

async function adopted(bodies = { old: 'First !$gone.' }) {
  const world = createWorld(skillsIn('skills', bodies));
  expect((await world.run(['check', '--update-baseline'])).status).toBe(0);
  return world;
}

const reportedLines = async (world: World, ...flags: string[]) =>
  (await world.json(['check', '--format', 'json', ...flags])).diagnostics.map(({ line }) => line);

test('an accepted finding passes, from any folder, and --no-baseline shows it', async () => {
  const world = await adopted();
  expect(await world.run(['check'], { cwd: 'skills' })).toMatchObject({
    status: 0,
    stdout: 'Checked 1 skill: no new problems. The baseline hides 1 finding.\n',
  });
  expect(await reportedLines(world, '--no-baseline')).toEqual([6]);
});

test.each([
  ['moved, indented and saved with CRLF', 'Intro.\r\n\r\n  First !$gone.  \r\n', []],
  ['on a reworded line', 'Before all, !$gone.', []],
  ['joined by a look-alike above', 'New !$gone.\nFirst !$gone.', [6]],
  ['joined by a copy of its line', 'First !$gone.\nFirst !$gone.', [7]],
  ['replaced by another of its rule', 'First !$lost.', [6]],
])('with the finding %s', async (_change, body, lines) => {
  const world = await adopted();
  world.write({ [OLD]: skill('old', body) });
  expect(await reportedLines(world)).toEqual(lines);
});

test('entries whose findings are gone are counted for the paths checked, and fail nothing', async () => {
  const world = await adopted({ old: '!$gone', mended: '!$gone', removed: '!$gone' });
  world.write(skillsIn('skills', { mended: 'Fine.' }));
  world.remove('skills/removed');
  const advice = '2 findings of the baseline are gone: run `--update-baseline`.\n';
  expect(await world.run(['check', '--strict'])).toMatchObject({
    status: 0,
    stdout: `Checked 2 skills: no new problems. The baseline hides 1 finding. ${advice}`,
  });
  expect((await world.run(['check', '--format', 'sarif'])).stderr).toBe(advice);
  expect((await world.run(['check', 'skills/mended'])).stdout).toContain('1 finding of the baseline is gone');
  for (const flags of [[OLD], ['--no-baseline']])
    expect((await world.run(['check', ...flags])).stdout).not.toContain('of the baseline');

  world.write(skillsIn('skills', { late: '!$lost' }));
  expect((await world.run(['check'])).stdout).toMatch(/2 findings of the baseline are gone\.\n$/);
  expect((await world.run(['check', '--update-baseline'])).stdout).not.toContain('gone');
});

test('updating some paths forgets what has gone there, and keeps the rest', async () => {
  const world = await adopted({ old: '!$gone', mended: '!$gone', removed: '!$gone' });
  const recorded = () => Object.keys(JSON.parse(world.read(BASELINE)).files);
  world.write(skillsIn('skills', { mended: 'Fine.', late: '!$gone' }));
  world.remove('skills/removed');
  await world.run(['check', '--update-baseline', 'skills/mended']);
  expect(recorded()).toEqual([OLD, 'skills/removed/SKILL.md']);
  await world.run(['check', '--update-baseline']);
  expect(recorded()).toEqual(['skills/late/SKILL.md', OLD]);
});

test.each([
  ['<<<<<<< HEAD', 'is not valid JSON'],
  ['{"version": 1, "files": {"a": 1}}', 'is not a baseline'],
  ['{"version": 2}', 'needs a newer skillwright'],
])('the baseline %s is reported and left alone', async (text, cause) => {
  const world = createWorld({ [OLD]: skill('old', '!$gone'), [BASELINE]: text });
  for (const flags of [[], ['--update-baseline', '--no-baseline']]) {
    const { status, stderr } = await world.run(['check', ...flags]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  }
  expect(world.read(BASELINE)).toBe(text);
});

test('the editor follows the baseline', async () => {
  const world = createWorld(skillsIn('skills', { old: '!$gone' }));
  const editor = await startEditor(world);
  await editor.type(OLD);
  await expect.poll(() => editor.rules(OLD)).toEqual(['attachment-missing']);
  await world.run(['check', '--update-baseline']);
  await expect.poll(() => editor.rules(OLD)).toEqual([]);
  await editor.type(OLD, skill('old', '!$lost\n\n!$gone'));
  await expect.poll(() => editor.diagnostics(OLD)).toMatchObject([{ range: { start: { line: 5 } } }]);
  world.write({ [BASELINE]: '<<<<<<< HEAD' });
  await expect.poll(() => editor.messages.join()).toContain('baseline.json is not valid JSON');
  await expect.poll(() => editor.rules(OLD)).toHaveLength(2);
});
