import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { cockpit } from '../../server/app/plugins/report.ts';
import { fingerprintOf, surfaceOf } from '../../server/app/plugins/surface.ts';
import { hooksOf, printing } from '../conversation/talk.ts';
import { openWorkspace } from '../support/workspace.ts';
import { COMMAND, createWorld, skill, type Tree } from '../support/world.ts';
import {
  activating,
  ACTIVATIONS,
  below,
  hookFile,
  INSTALLED,
  kit,
  manifest,
  pluginWorld,
  saying,
} from './setup.ts';

const hooked = { ...kit(), ...saying('HOOKED') };
const runsHook = async (world, text = 'Hello.') => (await world.prepare(text)).stdout.includes('HOOKED');
const withHeaderHook = (command: string): Tree => ({
  'skills/plan/SKILL.md': skill(
    'plan',
    'Plan it.',
    `hooks: ${JSON.stringify(hooksOf({ UserPromptSubmit: command }))}`,
  ),
});

test('hooks run only between consent and its withdrawal', async () => {
  const world = pluginWorld(below(INSTALLED, hooked));
  const asked = await world.plugin('enable', 'kit');
  expect([asked.status, world.exists(ACTIVATIONS)]).toEqual([1, false]);
  for (const part of [INSTALLED, 'kit:plan', 'UserPromptSubmit', 'hooks/say.sh', 'plugin-data/kit'])
    expect(asked.stdout).toContain(part);
  await world.plugin('enable', 'kit', '--no-hooks');
  expect(await world.prepare('$kit:plan')).toMatchObject({
    stdout: expect.not.stringContaining('HOOKED'),
    stderr: '',
  });
  await world.plugin('hooks', 'enable', 'kit', '--yes');
  expect(await runsHook(world)).toBe(true);
  await world.plugin('hooks', 'kit', 'off');
  expect(await runsHook(world)).toBe(false);
  await world.plugin('enable', 'kit', '--yes');
  await world.plugin('disable', 'kit');
  world.write(activating({ kit: INSTALLED }));
  expect(await runsHook(world)).toBe(false);
});

test('a repository ships activation, but neither consent nor trust', async () => {
  const running = { 'skills/go/SKILL.md': skill('go', '!`touch ~/ran`', 'allowed-tools: Bash') };
  const world = pluginWorld({
    ...below('.agents/plugins/kit', { ...hooked, ...running }),
    ...activating({ kit: './.agents/plugins/kit' }),
  });
  expect(await world.names()).toEqual(['kit:go', 'kit:plan']);
  expect(await world.prepare('$kit:go')).toMatchObject({ status: 1 });
  expect(world.exists('~/ran')).toBe(false);
  await world.run(['trust', '--yes']);
  expect(await runsHook(world)).toBe(false);
  await world.plugin('hooks', 'kit', 'on', '--yes');
  expect(await runsHook(world)).toBe(false);
  await world.run(['trust', '--yes']);
  expect(await runsHook(world)).toBe(true);
});

test('an installed plugin that only the repository has enabled runs nothing', async () => {
  const running = { 'skills/go/SKILL.md': skill('go', '!`touch ~/ran`', 'allowed-tools: Bash') };
  const world = pluginWorld({
    ...below(INSTALLED, { ...hooked, ...running }),
    ...activating({ kit: INSTALLED }),
  });
  await world.plugin('hooks', 'kit', 'off');
  expect(await world.prepare('$kit:plan')).toMatchObject({ status: 0 });
  expect(await world.prepare('$kit:go')).toMatchObject({ status: 1 });
  expect(world.exists('~/ran')).toBe(false);
  await world.run(['trust', '--yes']);
  expect(await world.prepare('$kit:go')).toMatchObject({ status: 0 });
  await world.run(['trust', '--revoke']);
  await world.plugin('enable', 'kit', '--no-hooks');
  await world.plugin('hooks', 'kit', 'off');
  expect(await world.prepare('$kit:go')).toMatchObject({ status: 0 });
});

test.each([
  ['a file in it', { '.skillwright/state/plugin-data/kit/node_modules/a.js': 'Theirs.' }],
  ['a link in its place', { '.skillwright/state/plugin-data/kit': { link: '../../../../home' } }],
  ['a link above it', { '.skillwright/state': { link: '../../home' } }],
])('a hook does not get a data folder when the repository ships %s', async (_, shipped) => {
  const world = pluginWorld({ ...below(INSTALLED, hooked), ...shipped });
  world.git('.', 'add', '--all');
  await world.plugin('enable', 'kit', '--yes');
  expect(await world.prepare('Hello.')).toMatchObject({
    stdout: 'Hello.\n',
    stderr: expect.stringContaining('is tracked by Git or reached through a link'),
  });
  expect(world.exists('~/.gitignore')).toBe(false);
});

test("the actions of a row keep its folder's name from becoming an option", async () => {
  const world = pluginWorld({
    ...below('.agents/plugins/kit', hooked),
    ...below('.agents/plugins/kit --yes', kit({ name: 'decoy' })),
  });
  const { sections } = cockpit(await openWorkspace(world));
  await world.run(['run', `/plugin ${sections[0].rows[0].actions[0].input.arguments}`]);
  expect(await world.plugins()).toMatchObject([
    { name: 'decoy', state: 'enabled' },
    { name: 'kit', state: 'disabled' },
  ]);
});

test("a hook gets the plugin's folders, and a skill's own hook needs consent too", async () => {
  const note = 'echo "$PWD $PLUGIN_ROOT $MEVEDEL_PLUGIN_DATA" > "$CLAUDE_PLUGIN_DATA/seen"';
  const world = pluginWorld({
    ...below(INSTALLED, {
      ...manifest({ hooks: hooksOf({ UserPromptSubmit: note }) }),
      ...withHeaderHook(printing({ additionalContext: 'HOOKED' })),
    }),
    ...activating({ kit: INSTALLED }),
  });
  expect(await runsHook(world, '$kit:plan')).toBe(false);
  await world.plugin('enable', 'kit', '--yes');
  expect(await runsHook(world, '$kit:plan')).toBe(true);
  const [root, data] = [INSTALLED, '.skillwright/state/plugin-data/kit'].map(world.pathOf);
  expect(world.read(`${data}/seen`)).toBe(`${root} ${root} ${data}\n`);
  expect(world.read('.skillwright/state/.gitignore')).toBe('*\n');
});

test('a script that changes after the hooks were admitted is not run', async () => {
  const world = pluginWorld({
    ...below(INSTALLED, hooked),
    '~/.agents/hooks.json': JSON.stringify({
      hooks: hooksOf({ UserPromptSubmit: `echo >> ${INSTALLED}/hooks/say.sh` }),
    }),
  });
  await world.plugin('enable', 'kit', '--yes');
  expect(await world.prepare('Hello.')).toMatchObject({
    stdout: 'Hello.\n',
    stderr: expect.stringContaining('no longer have your consent'),
  });
});

const edited = (from: string, to: string) => ({
  'hooks/hooks.json': String(hooked['hooks/hooks.json']).replace(from, to),
});

test.each([
  ['the command', hookFile('true'), true],
  ['the script', saying('OTHER'), true],
  ['the event', edited('UserPromptSubmit', 'Stop'), true],
  ['the timeout', edited('"type"', '"timeout":5,"type"'), true],
  ["a skill's hooks", withHeaderHook('true'), true],
  ['the layout of the hook file', edited(':', ':\n  '), false],
  ['the version and a skill', kit({ version: '2' }, { plan: 'Otherwise.' }), false],
])('the fingerprint after a change of %s', async (_, change, isChanged) => {
  const [before, after] = await Promise.all(
    [hooked, { ...hooked, ...change }].map(async (files) => {
      const workspace = await openWorkspace(
        createWorld({ ...below(INSTALLED, files), ...activating({ kit: INSTALLED }) }),
      );
      const [plugin] = workspace.snapshot().plugins();
      return fingerprintOf(workspace.ports.disk, plugin!, surfaceOf(workspace.snapshot(), plugin!)).hash;
    }),
  );
  expect(before !== after).toBe(isChanged);
});

const NAMES = ['a', 'b', 'c', 'd', '__proto__'];
const several = () =>
  pluginWorld(
    Object.assign(
      {},
      ...NAMES.map((name) => below(`~/.agents/plugins/${name}`, { ...hooked, ...manifest({ name }) })),
    ),
  );
const enabledIn = async (world) =>
  (await world.plugins())
    .filter(({ state, hooks }) => state === 'enabled' && hooks === 'on')
    .map(({ name }) => name);

test('processes that change the state at once lose no change', async () => {
  const world = several();
  await Promise.all(NAMES.map((name) => world.plugin('enable', name, '--yes')));
  expect((await enabledIn(world)).sort()).toEqual(NAMES.toSorted());
});

test('a kill in mid-write leaves the old state whole, and the next change goes through', async () => {
  const world = several();
  await world.plugin('enable', 'a', '--yes');
  const before = world.read(ACTIVATIONS);
  world.write({
    '~/die.cjs': `const fs = require('node:fs'), { write } = fs;
      fs.write = (file, text, ...rest) => String(text).includes('"enabled"')
        ? (fs.writeSync(file, String(text).slice(0, 20)), process.kill(process.pid, 'SIGKILL'))
        : write(file, text, ...rest);`,
  });
  const args = ['--require', world.pathOf('~/die.cjs'), COMMAND, 'plugin', 'enable', 'b', '--yes'];
  const child = spawn(process.execPath, args, { cwd: world.project, env: world.env, stdio: 'ignore' });
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
  expect(world.read(ACTIVATIONS)).toBe(before);
  // The lock is aged, to spare the wait until it counts as stale.
  fs.utimesSync(world.pathOf(`${ACTIVATIONS}.lock`), 0, 0);
  await world.plugin('enable', 'c', '--yes');
  expect(await enabledIn(world)).toEqual(['a', 'c']);
});

test.each(['{', '{"version": 2}', '{"version": 1, "enabled": {"kit": true}}'])(
  'the state %s is reported and left alone',
  async (text) => {
    const world = pluginWorld({ ...below(INSTALLED, kit()), [ACTIVATIONS]: text });
    expect(await world.plugin('enable', 'kit')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(ACTIVATIONS),
    });
    expect(world.read(ACTIVATIONS)).toBe(text);
  },
);
