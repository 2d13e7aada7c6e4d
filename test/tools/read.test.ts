import { expect, test } from 'vitest';
import { createWorld, skill, skillsIn } from '../support/world.ts';
import { openTools } from './host.ts';

const ALIAS = 'skill://local-agents/guide';

async function setUp(files = {}) {
  const world = createWorld({
    ...skillsIn('.agents/skills', { guide: 'Use $ARGUMENTS and !`date`.', other: 'x' }),
    '.agents/skills/guide/notes/é b.md': 'Notes.',
    'secret.txt': 'SECRET',
    ...files,
  });
  const { call } = await openTools(world);
  return { world, read: (path: string, offset?: number) => call('Read', { path, offset }) };
}

test('the listing gives addresses and aliases, and both read the source as it is written', async () => {
  const { world, read } = await setUp({
    '.agents/skills/manual/SKILL.md': skill('manual', 'x', 'disable-model-invocation: true'),
  });
  const { text } = await read('skill://');
  expect(text).not.toContain('manual');
  const [, address, alias] = /^- guide: (\S+) or (\S+)$/m.exec(text)!;
  for (const each of [address!, alias!]) {
    expect(await read(each)).toEqual({ text: world.read('.agents/skills/guide/SKILL.md') });
    expect(await read(`${each}/`)).toEqual({ text: 'SKILL.md\nnotes/' });
    expect(await read(`${each}/notes`)).toEqual({ text: '%C3%A9%20b.md' });
    expect(await read(`${each}/notes/%C3%A9%20b.md`)).toEqual({ text: 'Notes.' });
  }
});

test('nothing outside the folder of a skill is read', async () => {
  const { world, read } = await setUp({
    '.agents/skills/guide/link.txt': { link: '../../../secret.txt' },
    '.agents/skills/guide/up': { link: '../../..' },
  });
  const paths = [
    'secret.txt',
    world.pathOf('secret.txt'),
    world.uriOf('secret.txt'),
    'skill://guide',
    `skill://guide@${'0'.repeat(64)}`,
    ...[
      'link.txt',
      'up',
      'up/secret.txt',
      '../other/SKILL.md',
      '%2E%2E/other',
      '..%2Fother',
      '/x',
      'a%00',
    ].map((rest) => `${ALIAS}/${rest}`),
  ];
  for (const path of paths) {
    expect(await read(path)).toEqual({
      isError: true,
      text: expect.stringContaining(`Cannot read ${path}: `),
    });
  }
});

test('a read sees the disk at the time of the call', async () => {
  const { world, read } = await setUp();
  expect((await read(`${ALIAS}/new.md`)).isError).toBe(true);
  world.write({ '.agents/skills/guide/new.md': 'New.', '.agents/skills/guide/SKILL.md': 'Edited.' });
  expect([await read(`${ALIAS}/new.md`), await read(ALIAS)]).toEqual([{ text: 'New.' }, { text: 'Edited.' }]);
  world.remove('.agents/skills/guide/SKILL.md');
  world.write({ '.agents/skills/guide/SKILL.md': { link: '../../../secret.txt' } });
  expect(await read(ALIAS)).toEqual({ isError: true, text: `Cannot read ${ALIAS}: the skill is gone.` });
});

test('a disabled skill and a file that is not text are refused with the reason', async () => {
  const world = createWorld({
    ...skillsIn('.agents/skills', { guide: 'x', off: 'x' }),
    '.agents/skills/guide/logo.png': new Uint8Array([0x89, 0xff, 0]),
  });
  await world.run(['disable', 'off']);
  const { call } = await openTools(world);
  expect((await call('Read', { path: 'skill://local-agents/off' })).text).toContain('disabled or gone');
  expect((await call('Read', { path: `${ALIAS}/logo.png` })).text).toContain('not UTF-8 text');
});

test.each([
  ['lines', 'a line of text, é\n'.repeat(10_000)],
  ['one line', `x${'😀'.repeat(45_000)}`],
])('pages of at most 64 KiB add up to the file: %s', async (_name, content) => {
  const { read } = await setUp({ '.agents/skills/guide/long.md': content });
  const pages: string[] = [];
  for (let offset: string | undefined = '0'; offset;) {
    const { text } = await read(`${ALIAS}/long.md`, Number(offset));
    const more = /\n\[\d+ more bytes\. Read again with offset (\d+)\.\]$/.exec(text);
    pages.push(text.slice(0, more?.index));
    offset = more?.[1];
  }
  expect(pages.map((page) => Buffer.byteLength(page) <= 65_536)).toEqual([true, true, true]);
  expect(pages.join('')).toBe(content);
  expect((await read(`${ALIAS}/long.md`, 1e7)).isError).toBe(true);
});
