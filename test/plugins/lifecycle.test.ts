import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parseRemote } from '../../server/app/plugins/remote.ts';
import { COMMAND, skillsIn } from '../support/world.ts';
import { below, INSTALLED, kit, manifest, MANIFEST, pluginWorld, saying } from './setup.ts';

const leftIn = (world) => fs.readdirSync(world.pathOf('~/.agents/plugins'));

test('a plugin is installed, enabled, prepared, updated and removed', async () => {
  const world = pluginWorld();
  world.publish({ ...kit({ version: '1.0' }), ...saying('FIRST') });
  expect((await world.plugin('install', 'acme/kit')).stderr).toContain(`Installed kit 1.0 in ${INSTALLED}.`);
  expect(await world.names()).toEqual([]);
  expect(await world.plugin('install', 'acme/kit')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('plugin update kit'),
  });
  await world.plugin('enable', 'kit', '--yes');
  expect((await world.prepare('$kit:plan')).stdout).toMatch(/Plan it\.[^]*FIRST|FIRST[^]*Plan it\./);
  expect((await world.plugin('update', 'kit')).stderr).toBe('kit is up to date.\n');

  world.publish(kit({ version: '1.1' }, { ship: 'Ship it.' }));
  expect((await world.plugin('update', 'kit')).stderr).toBe('Updated kit to 1.1.\n');
  expect((await world.prepare('$kit:ship')).stdout).toContain('FIRST');

  world.publish(saying('SECOND'));
  expect((await world.plugin('update', 'kit')).stderr).toContain('need your consent again');
  const withheld = await world.prepare('$kit:ship');
  expect(withheld.stdout).toContain('Ship it.');
  expect(withheld.stdout).not.toMatch(/FIRST|SECOND/);
  expect(withheld.stderr).toContain('/plugin hooks kit on');
  await world.plugin('hooks', 'kit', 'on', '--yes');
  expect((await world.prepare('$kit:ship')).stdout).toContain('SECOND');

  expect(await world.plugin('uninstall', 'kit')).toMatchObject({ status: 0 });
  expect(leftIn(world)).toEqual([]);
  expect(await world.plugins()).toEqual([]);
  expect(world.exists('.skillwright/state/plugin-data/kit')).toBe(true);
});

test.each([
  ['no repository', undefined, 'does not appear to be a git repository'],
  ['no manifest', { 'README.md': 'Hello.' }, 'It has no manifest'],
  ['bad JSON', { [MANIFEST]: '{' }, 'not valid JSON'],
  ['a name that is a path', manifest({ name: '../kit' }), 'may hold only'],
  ['skills outside it', manifest({ skills: '../../skills' }), 'leads out of the plugin'],
  ['only broken plugins', below('plugins/kit', { [MANIFEST]: '{' }), 'not valid JSON'],
])('an install that finds %s leaves nothing', async (_, files, reason) => {
  const world = pluginWorld();
  if (files) world.publish(files);
  const { status, stderr } = await world.plugin('install', 'acme/kit');
  expect([status, stderr]).toEqual([1, expect.stringContaining(reason)]);
  expect(leftIn(world)).toEqual([]);
});

test.each(['SIGINT', 'SIGKILL'] as const)(
  'an install ended by %s leaves nothing, and can be retried',
  async (signal) => {
    const world = pluginWorld();
    world.publish(kit());
    const settings = world.read('~/.gitconfig');
    world.write({
      '~/.gitconfig': `${settings}[uploadpack]\npackObjectsHook = "touch ~/began; sleep 60; "\n`,
    });
    const child = spawn(process.execPath, [COMMAND, 'plugin', 'install', 'acme/kit'], {
      cwd: world.project,
      env: world.env,
    });
    await expect.poll(() => world.exists('~/began')).toBe(true);
    expect(leftIn(world)).toHaveLength(1);
    child.kill(signal);
    await once(child, 'exit');
    await expect.poll(() => leftIn(world)).toEqual([]);
    world.write({ '~/.gitconfig': settings });
    expect(await world.plugin('install', 'acme/kit')).toMatchObject({ status: 0 });
  },
);

test("a path with blanks installs, and Git's hooks do not run", async () => {
  const world = pluginWorld({ '~/hooks/post-checkout': '#!/bin/sh\ntouch ~/ran\n' });
  const folder = world.publish(kit(), 'my plugins/a kit');
  fs.chmodSync(world.pathOf('~/hooks/post-checkout'), 0o755);
  world.git('.', 'config', '--global', 'core.hooksPath', world.pathOf('~/hooks'));
  await world.run(['run', `/plugin install ${folder}`]);
  expect(await world.plugins()).toMatchObject([{ source: '~/.agents/plugins/local/my-plugins/a-kit' }]);
  expect(world.exists('~/ran')).toBe(false);
});

test('an update that is broken, or no fast-forward, changes nothing', async () => {
  const world = pluginWorld();
  const remote = world.publish(kit());
  await world.plugin('install', 'acme/kit');
  const head = world.git(INSTALLED, 'rev-parse', 'HEAD');
  world.publish({ [MANIFEST]: '{' });
  expect((await world.plugin('update', 'kit')).stderr).toContain(
    'kit is not updated. The new version is broken.',
  );
  world.git(remote, 'reset', '--hard', 'HEAD~');
  world.git(remote, 'commit', '--amend', '--message', 'Rewritten');
  expect(await world.plugin('update', 'kit')).toMatchObject({ status: 1 });
  expect(world.git(INSTALLED, 'rev-parse', 'HEAD')).toBe(head);
  expect(world.git(INSTALLED, 'status', '--porcelain')).toBe('');
});

test('work that Git does not show is neither updated over nor removed unasked', async () => {
  const world = pluginWorld();
  world.publish({ ...kit(), '.gitignore': 'settings\n', notes: 'Theirs.' });
  await world.plugin('install', 'acme/kit');
  world.write(below(INSTALLED, { settings: 'Mine.' }));
  world.publish({ '.gitignore': '', settings: 'Theirs.' });
  expect(await world.plugin('update', 'kit')).toMatchObject({ status: 1 });
  expect(world.read(`${INSTALLED}/settings`)).toBe('Mine.');

  world.remove(`${INSTALLED}/settings`);
  world.git(INSTALLED, 'update-index', '--skip-worktree', 'notes');
  world.write(below(INSTALLED, { notes: 'Mine.' }));
  expect(await world.plugin('remove', 'kit')).toMatchObject({ status: 1 });
  expect(world.read(`${INSTALLED}/notes`)).toBe('Mine.');
});

test('a collection is installed, updated and removed as a whole, and enabled plugin by plugin', async () => {
  const world = pluginWorld();
  const member = (name, files = {}) => below(`plugins/${name}`, { ...kit({ name }), ...files });
  world.publish({ ...member('one'), ...member('two', saying('FIRST')), ...member('three') });
  expect((await world.plugin('install', 'acme/kit')).stderr).toContain(`of 3 plugins in ${INSTALLED}.`);
  for (const name of ['two', 'three']) await world.plugin('enable', name, '--yes');
  expect(await world.names()).toEqual(['three:plan', 'two:plan']);

  world.remove(`${world.remotes}/acme/kit/plugins/three`);
  world.publish(member('two', saying('SECOND')));
  expect((await world.plugin('update', 'one')).stderr).toMatch(
    /three is no longer in use.*plugin two are withheld/,
  );
  expect((await world.plugin('remove', 'one', '--yes')).stderr).toContain(`plugin remove ${INSTALLED}`);
  expect((await world.plugin('remove', INSTALLED)).stderr).toContain('Removed 2 plugins');
  expect(leftIn(world)).toEqual([]);
  expect(await world.plugins()).toMatchObject([{ name: 'three', state: 'missing' }]);
});

test('only a managed plugin is updated or removed, and own work only with consent', async () => {
  const world = pluginWorld({
    ...below('.agents/plugins/ours', kit({ name: 'ours' })),
    ...below('~/.mevedel/plugins/copied', kit({ name: 'copied' })),
    ...below('~/elsewhere', kit({ name: 'linked' })),
    '~/.agents/plugins/linked': { link: '../../elsewhere' },
  });
  world.publish(kit());
  await world.plugin('install', 'acme/kit');
  world.write(below(INSTALLED, skillsIn('skills', { mine: 'Mine.' })));
  const refused = [
    'remove ours -y',
    'update ours',
    'remove linked -y',
    'remove ~/elsewhere -y',
    'update copied',
    'remove copied',
    'remove kit',
  ];
  for (const words of refused)
    expect(await world.plugin(...words.split(' ')), words).toMatchObject({ status: 1 });
  expect(await world.plugins()).toHaveLength(3);
  await world.plugin('remove', 'copied', '--yes');
  expect(fs.readdirSync(world.pathOf('~/.mevedel/plugins'))).toEqual([]);
  expect(world.exists(`~/elsewhere/${MANIFEST}`)).toBe(true);
});

test.each([
  ['acme/kit', 'github.com/acme/kit'],
  ['acme/kit.git', 'github.com/acme/kit'],
  ['https://me:secret@Git.example:8443/group/sub/kit.git/', 'git.example/group/sub/kit'],
  ['git@git.example:acme/kit.git', 'git.example/acme/kit'],
  ['ssh://git@git.example/acme/kit', 'git.example/acme/kit'],
  ['file:///srv/acme/kit/.git', 'local/acme/kit'],
  ['../kit', 'local/work/kit'],
  ...[
    'kit',
    'acme/..',
    '-u/kit',
    '--upload-pack=x',
    'ext::sh -c x',
    'https://git.example/../../x',
    'ssh://-x/kit',
    'git.example:a/.git/b',
    '/',
  ].map((given) => [given, undefined]),
])('%s goes to %s', (given, folder) => {
  const remote = parseRemote(given!, '/work/project', '/home');
  expect(remote.ok ? remote.parts.join('/') : undefined).toBe(folder);
});
