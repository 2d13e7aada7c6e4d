import { SkillsClient } from '@modelcontextprotocol/client/ext/skills';
import { expect, test } from 'vitest';
import { createWorld, skill, skillsIn } from '../support/world.ts';
import { connect } from './client.ts';

const MODERN = { versionNegotiation: { mode: { pin: '2026-07-28' } } };
const BASE = 'skill://local-agents/guide';
const INVALID = { code: -32602 };

const TREE = {
  '.agents/skills/guide/SKILL.md': `\uFEFF${skill('guide', 'x', 'metadata:', '  version: "2"', 'extra: [1, true]').replaceAll('\n', '\r\n')}`,
  '.agents/skills/guide/notes/é (1).md': 'Notes.',
  '.agents/skills/guide/logo.png': new Uint8Array([0x89, 0xff, 0]),
  '.agents/skills/guide/inner/SKILL.md': skill('inner'),
  '.agents/skills/guide/same.md': { link: 'notes/é (1).md' },
  '.agents/skills/guide/leak.txt': { link: '../../../secret.txt' },
  'secret.txt': 'SECRET',
};

test.each([
  ['2026-07-28', MODERN],
  ['2025-11-25', {}],
])('the official client verifies every file of an entry, in protocol %s', async (_version, options) => {
  const world = createWorld(TREE);
  const skills = new SkillsClient((await connect(world, options)).client);
  expect([skills.supported, skills.directoryRead]).toEqual([true, true]);
  const listing = await skills.list();
  expect(listing.invalid).toEqual([]);
  expect(listing.skills.map(({ uri }) => uri)).toEqual([
    'skill://local-agents/inner/SKILL.md',
    `${BASE}/SKILL.md`,
  ]);

  const { skill: entry } = await skills.get(`${BASE}/SKILL.md`);
  expect(entry).toEqual(listing.skills[1]);
  expect(entry.frontmatter).toMatchObject({ name: 'guide', metadata: { version: '2' }, extra: [1, true] });
  const uris = (entry.resources as { uri: string }[]).map(({ uri }) => uri);
  expect(uris.map((uri) => uri.slice(BASE.length + 1))).toEqual([
    'SKILL.md',
    'inner/SKILL.md',
    'logo.png',
    'notes/%C3%A9%20%281%29.md',
    'same.md',
  ]);
  for (const uri of uris) expect((await skills.read(entry, uri)).verified).toBe(true);
  expect((await skills.read(entry, 'notes/é (1).md')).text).toBe('Notes.');

  world.write({ '.agents/skills/guide/logo.png': new Uint8Array([0x89, 0xff, 1]) });
  await expect(skills.read(entry, 'logo.png')).rejects.toMatchObject({ reason: 'digest' });
  expect((await skills.read((await skills.get(entry.uri)).skill, 'logo.png')).verified).toBe(true);
});

test('results say how long they may be cached, and what is not served is invalid', async () => {
  const { client, request } = await connect(createWorld(TREE), MODERN);
  const cache = { ttlMs: 0, cacheScope: 'private' };
  expect(await request('skills/list')).toMatchObject(cache);
  expect(await request('skills/get', { uri: `${BASE}/SKILL.md` })).toMatchObject(cache);
  for (const uri of [
    BASE,
    `${BASE}/same.md`,
    `${BASE}/inner/SKILL.md`,
    'skill://local-agents/no/SKILL.md',
    'x',
  ]) {
    await expect(request('skills/get', { uri })).rejects.toMatchObject(INVALID);
  }
  for (const uri of [`${BASE}/leak.txt`, `${BASE}/notes`, `${BASE}/..%2F..%2F..%2Fsecret.txt`, `${BASE}/%`]) {
    await expect(client.readResource({ uri })).rejects.toMatchObject(INVALID);
  }
  await expect(request('skills/list', { cursor: 'x' })).rejects.toMatchObject(INVALID);
});

test('a folder lists its direct children', async () => {
  const { request } = await connect(createWorld(TREE), MODERN);
  const read = async (uri: string) => (await request('resources/directory/read', { uri })).resources;
  expect(await read(BASE)).toEqual([
    { uri: `${BASE}/SKILL.md`, name: 'SKILL.md', mimeType: 'text/markdown' },
    { uri: `${BASE}/inner`, name: 'inner', mimeType: 'inode/directory' },
    { uri: `${BASE}/logo.png`, name: 'logo.png', mimeType: 'image/png' },
    { uri: `${BASE}/notes`, name: 'notes', mimeType: 'inode/directory' },
    { uri: `${BASE}/same.md`, name: 'same.md', mimeType: 'text/markdown' },
  ]);
  expect(await read(`${BASE}/notes`)).toMatchObject([{ name: 'é (1).md' }]);
  for (const uri of [`${BASE}/SKILL.md`, `${BASE}/same.md`, `${BASE}/none`]) {
    await expect(read(uri)).rejects.toMatchObject(INVALID);
  }
});

test('only skills in the standard format and within its limits are served', async () => {
  const unfit = {
    nameless: '---\ndescription: x\n---\n',
    unquoted: '---\nname: unquoted\ndescription: Use when: asked\n---\n',
    'a--b': skill('a--b'),
    late: `\n${skill('late')}`,
    numbers: skill('numbers', 'x', 'metadata: {version: 1}'),
    crowded: skill('crowded'),
  };
  const world = createWorld({
    ...Object.fromEntries(
      Object.entries(unfit).map(([name, text]) => [`.agents/skills/${name}/SKILL.md`, text]),
    ),
    ...Object.fromEntries([...Array(512).keys()].map((n) => [`.agents/skills/crowded/${n}.txt`, ''])),
    '.agents/skills/manual/SKILL.md': skill('manual', 'x', 'disable-model-invocation: true'),
  });
  const { request, call, log } = await connect(world, MODERN);
  const get = (name: string) => request('skills/get', { uri: `skill://local-agents/${name}/SKILL.md` });
  expect((await request('skills/list')).skills).toEqual([]);
  expect((await get('manual')).skill.frontmatter['disable-model-invocation']).toBe(true);
  for (const name of Object.keys(unfit)) {
    await expect(get(name)).rejects.toMatchObject(INVALID);
    expect((await call('Skill', { name })).isError).toBeUndefined();
  }
  expect(log()).toBe('');
});

test('skills that share an alias each have a URI that ends in their name', async () => {
  const world = createWorld({
    ...skillsIn('~/.config/opencode/skills', { twin: 'ONE' }),
    ...skillsIn('~/.opencode/skills', { twin: 'TWO' }),
  });
  const skills = new SkillsClient((await connect(world, MODERN)).client);
  const entries = (await skills.list()).skills;
  const bodies = await Promise.all(entries.map(async (entry) => (await skills.read(entry)).body!.trim()));
  expect(bodies).toEqual(['ONE', 'TWO']);
});

test('long lists come in pages that hold each skill once', async () => {
  const names = [...Array(101).keys()].map((n) => `s${n}`);
  const world = createWorld(skillsIn('.agents/skills', Object.fromEntries(names.map((name) => [name, 'x']))));
  const { request } = await connect(world, MODERN);
  for (const key of ['skills', 'resources']) {
    const first = await request(`${key}/list`);
    const last = await request(`${key}/list`, { cursor: first.nextCursor });
    expect([first[key].length, last.nextCursor]).toEqual([100, undefined]);
    expect([...first[key], ...last[key]].map(({ uri }) => uri.split('/')[3])).toEqual(names.toSorted());
  }
});

test('a client of the newer protocol hears of the changes that it listens for', async () => {
  const world = createWorld();
  const { client, changes } = await connect(world, MODERN);
  await client.listen({ resourcesListChanged: true });
  world.write(skillsIn('.agents/skills', { first: 'x' }));
  await expect.poll(() => changes).toEqual(['resources']);
});
