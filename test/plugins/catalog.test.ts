import { expect, test } from 'vitest';
import { listPlugins } from '../../server/app/plugins/list.ts';
import { aliasOf, resolveAddress } from '../../server/catalog/address.ts';
import { resolveOne } from '../../server/catalog/resolve.ts';
import { modelSkills } from '../../server/catalog/roster.ts';
import { SETTINGS } from '../conversation/talk.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, skillsIn, type Tree } from '../support/world.ts';
import {
  activating,
  ACTIVATIONS,
  below,
  INSTALLED,
  kit,
  manifest,
  MANIFEST,
  pluginWorld,
  saying,
} from './setup.ts';

const listed = async (tree: Tree) => listPlugins(await openWorkspace(createWorld(tree)));

test("a plugin's skills have its prefix, come last, and prefer one another", async () => {
  const world = createWorld({
    ...below(INSTALLED, {
      ...kit({ skills: ['skills', 'more'] }, { plan: 'Use !$style', review: 'Ours.' }),
      ...skillsIn('more', { style: 'Brief.', review: 'Second.' }),
      'more/style/notes.md': 'Notes.',
    }),
    ...skillsIn('.agents/skills', { style: 'Long.', review: 'Theirs.' }),
    ...skillsIn('~/.agents/skills', { review: 'Mine.' }),
    ...activating({ kit: INSTALLED }),
  });
  const snapshot = (await openWorkspace(world)).snapshot();
  const { catalog } = snapshot;
  const names = modelSkills(snapshot).map(({ name }) => name);
  expect(names).toEqual(['local:review', 'style', 'global:review', 'kit:plan', 'kit:review', 'kit:style']);
  const style = catalog.byName('kit:style')!;
  expect(resolveOne(snapshot, catalog.byName('kit:plan')!.skill, 'style')).toBe(style.skill);
  expect(resolveOne(snapshot, catalog.byName('style')!.skill, 'plan')?.rawName).toBe('plan');
  expect(aliasOf(style)).toBe('skill://plugin/kit/style');
  expect(resolveAddress(snapshot, 'skill://plugin/kit/style/notes.md')).toMatchObject({
    path: world.pathOf(`${INSTALLED}/more/style/notes.md`),
  });
  for (const address of ['plugin/kit', 'plugin/style', 'plugin/local/review'])
    expect(resolveAddress(snapshot, `skill://${address}`).ok).toBe(false);
});

test('roots have an order, and the search stops at a plugin and follows no link', async () => {
  const folders = [
    './.mevedel/plugins/z',
    './.agents/plugins/y',
    '~/.mevedel/plugins/x',
    '~/.agents/plugins/deep/w',
    '~/extra/v',
    '~/one',
  ];
  const plugins = await listed({
    ...Object.assign({}, ...folders.map((folder) => below(folder, kit()))),
    ...below('~/one/inner', kit({ name: 'inner' })),
    ...below('~/away', kit({ name: 'away' })),
    '~/extra/away': { link: '../away' },
    [SETTINGS]: JSON.stringify({ pluginRoots: ['~/extra', '~/one', '~/missing'] }),
  });
  expect(plugins.map(({ source }) => source)).toEqual(folders);
  expect(plugins.map(({ shadowedBy }) => shadowedBy)).toEqual([undefined, ...Array(5).fill(folders[0])]);
});

const PORTABLE = JSON.stringify({
  $schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json',
  name: 'kit',
});
const LOADS = [{ state: 'disabled', skills: ['kit:plan'], hooks: 'none' }];

test.each([
  ['empty inline hooks', { ...saying('X'), ...manifest({ hooks: {} }) }, LOADS],
  ['a BOM and CRLF', { [MANIFEST]: '\uFEFF{\r\n"skills": "skills"\r\n}\r\n' }, LOADS],
  ["Claude Code's folder", { '.claude-plugin/plugin.json': '{}' }, LOADS],
  ['the portable format', { 'plugin.json': PORTABLE }, LOADS],
  ["another program's format", { 'plugin.json': '{"name": "kit"}' }, []],
  ['bad JSON', { [MANIFEST]: '{' }, [{ name: 'kit', state: 'invalid' }]],
  ['a reserved name', manifest({ name: 'local' }), [{ problems: ["The plugin's name is reserved"] }]],
])('a manifest with %s', async (_, files, expected) => {
  expect(
    await listed(below(INSTALLED, { ...skillsIn('skills', { plan: 'Plan.' }), ...files })),
  ).toMatchObject(expected);
});

test('a namesake of higher precedence inherits nothing', async () => {
  const world = pluginWorld(below(INSTALLED, { ...kit(), ...saying('HOOKED') }));
  await world.plugin('enable', 'kit', '--yes');
  world.write(below('.agents/plugins/kit', { ...kit(), ...saying('HOOKED') }));
  await world.run(['trust', '--yes']);
  expect(await world.names()).toEqual([]);
  expect((await world.prepare('Hello.')).stdout).toBe('Hello.\n');
  expect(await world.plugins()).toMatchObject([
    { state: 'disabled', enabledFor: INSTALLED },
    { state: 'shadowed', shadowedBy: './.agents/plugins/kit' },
  ]);
  expect((await world.plugin('enable', 'kit', '--no-hooks')).stderr).toContain(`in place of ${INSTALLED}?`);
  world.write(activating({ kit: './.agents/plugins/kit' }));
  expect(await world.plugins()).toMatchObject([
    { state: 'enabled', hooks: 'pending' },
    { state: 'shadowed' },
  ]);
});

test('one skill of a plugin is disabled by its source, and a name whose plugin is gone by its name', async () => {
  const world = pluginWorld({
    ...below(INSTALLED, kit()),
    ...activating({ kit: INSTALLED, gone: '~/gone' }),
  });
  await world.run(['disable', 'kit:plan']);
  expect(world.read('.skillwright/disabled.json')).toContain(
    `file:${world.pathOf(INSTALLED)}/skills/plan/SKILL.md`,
  );
  expect(await world.plugins()).toMatchObject([{ name: 'gone', state: 'missing' }, { name: 'kit' }]);
  await world.plugin('disable', 'gone');
  expect(JSON.parse(world.read(ACTIVATIONS)).enabled).toEqual({ kit: INSTALLED });
});

test.each(['frob', 'enable', 'list kit', 'hooks kit', 'hooks kit maybe', 'update kit --force'])(
  '`/plugin %s` is a usage error',
  async (words) => {
    expect(await pluginWorld().run(['run', `/plugin ${words}`])).toMatchObject({ status: 2 });
  },
);
