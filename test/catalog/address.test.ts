import { expect, test } from 'vitest';
import { addressOf, resolveAddress } from '../../server/catalog/address.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, skill } from '../support/world.ts';

const FOLDER = '.agents/skills/one';

async function open() {
  const world = createWorld({
    [`${FOLDER}/SKILL.md`]: skill('one'),
    [`${FOLDER}/my notes (é).md`]: 'Notes.',
    [`${FOLDER}/out.md`]: { link: '../../../private.md' },
    'private.md': 'Private.',
  });
  const entry = (await openWorkspace(world)).snapshot().catalog.byName('one');
  const address = (...parts: string[]) => addressOf(entry.skill, 'one', parts);
  const resolve = async (text: string) => {
    const result = resolveAddress((await openWorkspace(world)).snapshot(), text);
    return result.ok ? result.path : result.error.code;
  };
  return { world, address, resolve };
}

test('an address or an alias leads to the skill and to the files in its folder', async () => {
  const { world, address, resolve } = await open();
  expect(address()).toMatch(/^skill:\/\/one@[0-9a-f]{64}$/);
  expect(await resolve('skill://local-agents/one')).toBe(world.pathOf(`${FOLDER}/SKILL.md`));
  expect(await resolve(address('my notes (é).md'))).toBe(world.pathOf(`${FOLDER}/my notes (é).md`));
});

test('an address follows the source, and never falls back to a namesake', async () => {
  const { world, address, resolve } = await open();
  world.write({ [`${FOLDER}/SKILL.md`]: skill('renamed'), '~/.agents/skills/one/SKILL.md': skill('one') });
  expect(await resolve(address())).toBe(world.pathOf(`${FOLDER}/SKILL.md`));
  world.remove(FOLDER);
  expect(await resolve(address())).toBe('unavailable');
});

test.each([
  ['/../../../private.md', 'bad-address'],
  ['/%2E%2E/x', 'bad-address'],
  ['/a%2Fb', 'bad-address'],
  ['/%53KILL.md', 'bad-address'],
  ['/out.md', 'unavailable'],
])('the path %s is refused as %s', async (path, code) => {
  const { address, resolve } = await open();
  expect(await resolve(address() + path)).toBe(code);
});
