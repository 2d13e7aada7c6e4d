import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { shareEditor } from '../support/shared-editor.ts';
import { createWorld, skill, skillsIn } from '../support/world.ts';

const described = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\n`;

describe('hosts', () => {
  test('prints a table with each reason once', async () => {
    const world = createWorld({
      '.agents/skills/colon/SKILL.md': described('colon', 'Use when: asked.'),
      '.agents/skills/team/deep/SKILL.md': skill('deep'),
    });
    const { status, stdout } = await world.run(['hosts']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/colon +yes +yes +yes +NO \(1\) +NO \(1\) +NO \(2\)/);
    expect(stdout).toContain('(1) Copilot CLI and pi: the header is not valid YAML.');
    expect(stdout).toContain('(3) Gemini CLI: it looks only one folder deep in .agents/skills.');
  });

  test('agrees with check on a folder that is nearly a root, and on a SKILL.md with no folder', async () => {
    const world = createWorld({
      '.agents/skill/near/SKILL.md': skill('near'),
      '.claude/skills/SKILL.md': skill('bare'),
    });
    const [near, bare] = (await world.json(['hosts', '--json'])).skills;
    expect(Object.values(near.hosts).map(({ reason }) => reason)).toEqual(
      Array(6).fill('it does not look in `.agents/skill`'),
    );
    expect(bare.hosts.claude).toEqual({ loaded: false, reason: 'the file lies loose in the skills folder' });
    const { diagnostics } = await world.json(['check', '--format', 'json']);
    expect(diagnostics.filter(({ rule }) => rule === 'skill-not-discovered').map(({ help }) => help)).toEqual(
      ['Rename the folder to `.agents/skills`.', 'Move it to `.claude/skills/bare/SKILL.md`.'],
    );
  });

  test('says who wins a name clash', async () => {
    const world = createWorld({
      ...skillsIn('.claude/skills', { a: 'Ours.' }),
      ...skillsIn('.github/skills', { a: 'Theirs.' }),
      ...skillsIn('~/.claude/skills', { a: 'Mine.' }),
    });
    const [claude, github] = (await world.json(['hosts', '--json'])).skills;
    expect(claude.hosts).toMatchObject({
      copilot: { loaded: false, clash: { path: '.github/skills/a/SKILL.md', outcome: 'loses' } },
      claude: { loaded: false, reason: '`~/.claude/skills/a/SKILL.md` has the same name and wins' },
      opencode: { loaded: true, clash: { outcome: 'varies' } },
    });
    expect(github.hosts.copilot).toMatchObject({ loaded: true, clash: { outcome: 'wins' } });
  });

  test('gives one row to a file that links lead to, and survives a loop', async () => {
    const world = createWorld({
      ...skillsIn('.agents/skills', { a: 'Do it.' }),
      '.claude/skills': { link: '../.agents/skills' },
      '.agents/skills/a/up': { link: '../../..' },
      '.agents/skills/a/self': { link: '.' },
    });
    const { skills } = await world.json(['hosts', '--json']);
    expect(skills.map(({ path }) => path)).toEqual(['.agents/skills/a/SKILL.md']);
    expect(Object.values(skills[0].hosts).map(({ loaded, clash }) => loaded && !clash)).toEqual(
      Array(6).fill(true),
    );
  });

  test('says which descriptions are past a budget', async () => {
    const names = Array.from({ length: 50 }, (_, index) => `skill-${1000 + index}`);
    const world = createWorld(
      Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, described(name, 'x'.repeat(300))])),
    );
    const { skills } = await world.json(['hosts', '--json']);
    const whole = (id) => skills.filter(({ hosts }) => hosts[id].listed === 'whole').length;
    expect(['copilot', 'pi', 'codex'].map(whole)).toEqual([37, 50, 0]);
  });
});

test('a named host makes its drop an error', async () => {
  const world = createWorld({ '.agents/skills/team/deep/SKILL.md': skill('deep') });
  expect((await world.run(['check'])).status).toBe(0);
  expect((await world.run(['check', '--host', 'gemini'])).status).toBe(1);
});

test('each unusable file gets one finding, and hides no other', async () => {
  const bomb = Array.from(
    { length: 12 },
    (_, level) => `l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`)}]`,
  );
  const world = createWorld({
    'skills/bomb/SKILL.md': skill('bomb', 'Do it.', 'l0: &l0 x', ...bomb),
    'skills/dangling/SKILL.md': { link: 'gone.md' },
    'skills/deep-body/SKILL.md': skill('deep-body', `${'> '.repeat(5000)}Do it.`),
    'skills/deep-yaml/SKILL.md': skill(
      'deep-yaml',
      'Do it.',
      `a: ${'['.repeat(20_000)}${']'.repeat(20_000)}`,
    ),
    'skills/header/SKILL.md': skill('header', 'Do it.', `a: ${'x'.repeat(70_000)}`),
    'skills/huge/SKILL.md': skill('huge', 'x'.repeat(2 ** 20)),
    'skills/latin/SKILL.md': Buffer.from(skill('latin', 'Café.'), 'latin1'),
    'skills/loop/SKILL.md': { link: 'SKILL.md' },
    'skills/pipe/notes.txt': '',
    'skills/plain/SKILL.md': described('plain', 'Use when: asked.'),
    'skills/wide/SKILL.md': Buffer.from(`\uFEFF${skill('wide')}`, 'utf16le'),
  });
  execFileSync('mkfifo', [world.pathOf('skills/pipe/SKILL.md')]);
  const { diagnostics } = await world.json(['check', '--format', 'json']);
  expect(diagnostics.map(({ path, rule }) => `${path.split('/')[1]} ${rule}`)).toEqual([
    'bomb limit-exceeded',
    'dangling unreadable-file',
    'deep-body limit-exceeded',
    'deep-yaml limit-exceeded',
    'header limit-exceeded',
    'huge limit-exceeded',
    'latin file-encoding',
    'loop unreadable-file',
    'pipe unreadable-file',
    'plain yaml-syntax',
    'wide file-encoding',
  ]);
  expect((await world.json(['hosts', '--json'])).skills).toHaveLength(11);
});

describe('in an editor', () => {
  const open = shareEditor('neovim');

  test('the name shows the agents on hover, and the command returns them', async () => {
    const file = '.agents/skills/notes/SKILL.md';
    const user = await open({
      [file]: skill('notes', 'Do it.', 'argument-hint: [file]').replace('notes', 'no‸tes'),
    });
    const { contents } = await user.ask('hover');
    expect(contents.value).toContain(
      '**Copilot CLI 1.0.102** does not load it: `argument-hint` is a list, not text',
    );
    const { skills } = await user.execute('hosts', { uri: user.world.uriOf(file) });
    expect(skills).toMatchObject([{ hosts: { codex: { loaded: true }, copilot: { loaded: false } } }]);
  });
});
