import { spawn } from 'node:child_process';
import { describe, expect, onTestFinished, test } from 'vitest';
import { COMMAND, createWorld, skill, skillsIn } from '../support/world.ts';

const CONFIG = '.skillwright/config.json';
const BROKEN = skillsIn('skills', { release: 'Write as !$house-stile says.', 'house-style': 'Be brief.' });

const placesIn = ({ diagnostics }) => diagnostics.map(({ path, line, rule }) => `${path}:${line} ${rule}`);

describe('what is checked', () => {
  test('every skill below the current folder that Git does not ignore, and nothing is written', async () => {
    const world = createWorld({
      ...BROKEN,
      ...skillsIn('build', { copy: '!$gone' }),
      ...skillsIn('node_modules/pkg', { other: '!$gone' }),
      '.gitignore': 'build/\n',
    });
    const report = await world.json(['check', '--format', 'json']);
    expect(report.files).toBe(2);
    expect(placesIn(report)).toEqual(['skills/release/SKILL.md:6 attachment-missing']);
    expect(world.exists('.skillwright')).toBe(false);
  });

  test('given files only, each once, resolved against the whole repository', async () => {
    const world = createWorld({
      ...skillsIn('skills', { one: 'See !$two and !$gone.', two: 'Fine.', three: '!$gone' }),
      'README.md': '!$gone',
      'logo.png': new Uint8Array([0x89, 0x50, 0xff]),
    });
    const given = ['one/SKILL.md', './one', '../README.md', '../logo.png'];
    const report = await world.json(['check', '--format', 'json', ...given], { cwd: 'skills' });
    expect(report.files).toBe(1);
    expect(placesIn(report)).toEqual(['one/SKILL.md:6 attachment-missing']);
  });

  test('a bundled file alone counts as checked, and a file that is not ours passes', async () => {
    const world = createWorld({ ...BROKEN, 'skills/release/notes.md': 'Notes.\n', 'main.c': '' });
    expect((await world.run(['check', 'skills/release/notes.md'])).stdout).toBe(
      'Checked 1 file: no problems.\n',
    );
    expect(await world.run(['check', 'main.c'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('the given files'),
    });
  });

  test('finding no skills says so, beside machine output', async () => {
    const { status, stdout, stderr } = await createWorld().run(['check', '--format', 'json']);
    expect([status, JSON.parse(stdout)]).toEqual([0, { files: 0, diagnostics: [] }]);
    expect(stderr).toMatch(/^No skills found/);
  });

  test('an ignored skill is not linted, even when named, but can be attached', async () => {
    const world = createWorld({
      ...skillsIn('skills', { mine: '!$theirs' }),
      ...skillsIn('vendor', { theirs: '!$gone' }),
      [CONFIG]: JSON.stringify({ ignore: ['vendor/'] }),
    });
    const report = await world.json(['check', '--format', 'json', '.', 'vendor/theirs/SKILL.md']);
    expect(report).toEqual({ files: 1, diagnostics: [] });
  });
});

describe('exit status', () => {
  test.each([
    ['error', [], 1],
    ['warning', [], 0],
    ['warning', ['--strict'], 1],
    ['off', ['--strict'], 0],
  ])('a finding at level %s with %j gives %i', async (level, flags, status) => {
    const world = createWorld({
      ...BROKEN,
      '~/.config/skillwright/config.json': JSON.stringify({ rules: { 'attachment-missing': 'error' } }),
      [CONFIG]: JSON.stringify({ rules: { 'attachment-missing': level } }),
    });
    expect((await world.run(['check', ...flags])).status).toBe(status);
  });

  test('--host makes an error of a valid skill that this agent drops', async () => {
    const world = createWorld({ '.agents/skills/group/deep/SKILL.md': skill('deep') });
    expect((await world.run(['check', '--host', 'codex', '.'])).status).toBe(0);
    expect((await world.run(['check', '--host', 'gemini', '--host', 'codex', '.'])).status).toBe(1);
  });

  test.each([
    [['no-such-folder'], 'no file or folder at no-such-folder'],
    [['--format', 'xml'], 'text, json, sarif, github, gitlab'],
    [['--host', 'emacs'], 'codex, gemini'],
    [['--watch', '--fix'], 'cannot be used with'],
  ])('%j is wrong usage', async (args, message) => {
    const { status, stdout, stderr } = await createWorld(BROKEN).run(['check', ...args]);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(message);
  });
});

test('--watch reports again after an edit, a new skill and a change of settings', async () => {
  const world = createWorld(BROKEN);
  const child = spawn(process.execPath, [COMMAND, '--no-bundled', 'check', '--watch'], {
    cwd: world.project,
    env: world.env,
  });
  onTestFinished(() => void child.kill());
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (data) => (stdout += data));
  child.stderr.on('data', (data) => (stderr += data));
  const summary = () => stdout.trimEnd().split('\n').at(-1);

  await expect.poll(summary).toBe('Checked 2 skills: 1 error.');
  world.write({ 'skills/release/SKILL.md': skill('release', 'Write as !$house-style says.') });
  await expect.poll(summary).toBe('Checked 2 skills: no problems.');
  world.write(skillsIn('more/skills', { late: '!$gone' }));
  await expect.poll(summary).toBe('Checked 3 skills: 1 error.');
  world.write({ [CONFIG]: '{"rules": 3}' });
  await expect.poll(() => stderr).toContain('config.json: "rules"');
  world.write({ [CONFIG]: '{"rules": {"attachment-missing": "warning"}}' });
  await expect.poll(summary).toBe('Checked 3 skills: 1 warning.');
});
