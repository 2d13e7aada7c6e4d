import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { check } from '../../server/app/check.ts';
import { disk } from '../../server/system/disk.ts';
import { openWorkspace } from '../support/workspace.ts';
import { skill } from '../support/world.ts';
import { checked, confinedWorld, fileOf, served, WITNESS } from './setup.ts';

const UNREADABLE = { 'unreadable-file': 1 };
const BESIDE = ['notes.md', 'agents/openai.yaml', '.gitignore'].map((name) => `.agents/skills/a/${name}`);
const USER = { [fileOf('a')]: skill('a', 'See [the notes](notes.md#part).') };
const PLACES = [fileOf('bad'), ...BESIDE, '.gitignore', '.agents/hooks.json', 'a.compose.md', 'AGENTS.md'];

async function expectSurvived(world) {
  expect(await checked(world)).toMatchObject({ [fileOf('bad')]: UNREADABLE, [WITNESS]: {} });
  const { editor, rulesOf } = await served(world);
  await expect.poll(() => rulesOf(WITNESS)).toEqual(['description-missing']);
  await expect.poll(() => rulesOf(fileOf('bad'))).toEqual(['unreadable-file']);
  expect(await editor.execute('list')).toMatchObject({ skills: [{ name: 'a' }, { name: 'witness' }] });
}

const everywhere = (content) => Object.fromEntries(PLACES.map((place) => [place, content(place)]));

test('a pipe in the place of any file', async () => {
  const world = confinedWorld({ ...USER, ...everywhere(() => '') });
  for (const place of PLACES) world.remove(place);
  execFileSync('mkfifo', PLACES.map(world.pathOf));
  await expectSurvived(world);
});

test('a link to itself in the place of any file, and one to the folder above', async () => {
  const loops = everywhere((place) => ({ link: place.split('/').at(-1) }));
  await expectSurvived(confinedWorld({ ...USER, ...loops, '.agents/skills/a/up': { link: '..' } }));
});

test('files and a folder that the user may not read', async () => {
  // Root reads anything, so the command gives that up. Its copy lies where anyone can read it.
  const preload = 'if (process.getuid() === 0) process.setuid(65534);';
  const tree = { ...USER, ...everywhere(() => 'x'), [fileOf('shut')]: skill('shut'), '~/user.cjs': preload };
  const world = confinedWorld(tree, 'remark');
  world.env.NODE_OPTIONS += ` --require ${JSON.stringify(world.pathOf('~/user.cjs'))}`;
  fs.chmodSync(world.root, 0o755);
  const shut = world.pathOf('.agents/skills/shut');
  for (const place of [...PLACES, shut]) fs.chmodSync(world.pathOf(place), 0);
  onTestFinished(() => fs.chmodSync(shut, 0o755));
  await expectSurvived(world);
  expect((await world.run(['check'])).stderr).toContain('.agents/skills/shut');
});

test.each([
  ['.agents/skills', '.agents/skills/a'],
  ['.agents/skills/a', fileOf('a')],
  ['.agents/skills/a', '.agents/skills/a/notes.md'],
])('once %s is listed, %s vanishes', async (listed, vanishing) => {
  const world = confinedWorld({ ...USER, '.agents/skills/a/notes.md': '# Part' });
  const list = (folder) => {
    const listing = disk.list(folder);
    if (folder === world.pathOf(listed) && world.exists(vanishing)) world.remove(vanishing);
    return listing;
  };
  const workspace = await openWorkspace(world, { disk: { ...disk, list } });
  const { diagnostics } = check(workspace.snapshot(), [world.project]);
  expect(world.exists(vanishing)).toBe(false);
  expect(diagnostics.map(({ rule }) => rule)).toEqual(['description-missing']);
});
