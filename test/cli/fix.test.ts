import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, skill } from '../support/world.ts';

const FILE = 'my skills/café/notes/SKILL.md';
const STALE = '# skillwright-disable-file attachment-cycle';
const LEVELS = { '.skillwright/config.json': JSON.stringify({ rules: { 'unused-suppression': 'error' } }) };

const SAVED_AS = {
  LF: (text: string) => text,
  CRLF: (text: string) => text.replaceAll('\n', '\r\n'),
  'no last line end': (text: string) => text.trimEnd(),
  'a kept byte order mark': (text: string) => `\uFEFF${text}`,
};

const notes = (...fields: string[]) => skill('notes', 'Take\tnotes, déjà.  ', ...fields);
const keepsMark = '# skillwright-disable-file byte-order-mark';

test.each(Object.entries(SAVED_AS))('--fix and --diff agree, settle and keep %s', async (way, save) => {
  const kept = way.includes('mark') ? [keepsMark] : [];
  const tree = { [FILE]: save(notes(...kept, STALE, STALE)) };
  const [fixed, patched] = [createWorld(tree), createWorld(tree)];

  const diff = await patched.run(['check', '--diff']);
  expect([diff.status, patched.read(FILE)]).toEqual([1, tree[FILE]]);
  execFileSync('git', ['apply', '--whitespace=nowarn'], {
    cwd: patched.project,
    env: patched.env,
    input: diff.stdout,
  });
  expect((await fixed.run(['check', '--fix'])).stderr).toBe('Fixed 2 problems in 1 file.\n');
  for (const world of [fixed, patched]) expect(world.read(FILE)).toBe(save(notes(...kept)));
  expect(await fixed.run(['check', '--diff'])).toEqual({
    status: 0,
    stdout: '',
    stderr: 'Nothing to fix.\n',
  });
});

test('--fix reports what is left, and fails only on that', async () => {
  const world = createWorld({ ...LEVELS, [FILE]: notes(STALE) });
  expect((await world.run(['check'])).stdout).toContain('1 error. `--fix` can fix 1.');
  expect(await world.run(['check', '--fix'])).toMatchObject({
    status: 0,
    stdout: 'Checked 1 skill: no problems.\n',
  });
  world.write({ [FILE]: skill('notes', '!$gone', STALE) });
  const { diagnostics } = await world.json(['check', '--fix', '--format', 'json']);
  expect(diagnostics).toMatchObject([{ rule: 'attachment-missing', line: 6 }]);
});

test('--fix writes through a link, keeps the mode, and touches nothing else', async () => {
  const world = createWorld({
    'store/notes.txt': notes(STALE),
    'one/notes/SKILL.md': { link: '../../store/notes.txt' },
    'two/notes/SKILL.md': { link: '../../store/notes.txt' },
    'clean/SKILL.md': skill('clean'),
    'unnamed/SKILL.md': skill('unnamed', 'Do it.', STALE),
  });
  const stat = (name: string) => fs.lstatSync(world.pathOf(name));
  fs.chmodSync(world.pathOf('store/notes.txt'), 0o751);
  const untouched = stat('clean/SKILL.md');
  const { stderr } = await world.run(['check', '--fix', 'one', 'two', 'clean']);
  expect(stderr).toBe('Fixed 1 problem in 1 file.\n');
  expect(world.read('store/notes.txt')).toBe(notes());
  expect([stat('store/notes.txt').mode & 0o777, stat('one/notes/SKILL.md').isSymbolicLink()]).toEqual([
    0o751,
    true,
  ]);
  expect(stat('clean/SKILL.md')).toMatchObject({ ino: untouched.ino, mtimeMs: untouched.mtimeMs });
  expect(world.read('unnamed/SKILL.md')).toContain(STALE);
  expect(fs.readdirSync(world.pathOf('store'))).toEqual(['notes.txt']);
});

test('--diff shows neither a secret nor a terminal control', async () => {
  const text = skill('notes', `ghp_${'q7Rw'.repeat(9)} \x1B[2J`, STALE);
  const { stdout } = await createWorld({ [FILE]: text }).run(['check', '--diff']);
  expect(stdout).toContain(` ghp_${'*'.repeat(36)} \uFFFD[2J\n`);
});
