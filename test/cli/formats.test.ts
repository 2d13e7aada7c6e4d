import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { createWorld, skill, skillsIn } from '../support/world.ts';

const sarifSchema = createRequire(import.meta.url)(
  '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
);

const BROKEN = skillsIn('skills', { release: 'Write as !$house-stile says.', 'house-style': 'Be brief.' });
const ONLY_ATTACHMENTS = ({ rule }) => rule.startsWith('attachment-');

/** Its folder, its line and its message each hold what some format would take for syntax. */
const AWKWARD_PATH = 'a b,c:%0A#é/awkward/SKILL.md';
const AWKWARD_ID = '{0}[x](y)%0A\x1B[2J\x9B\u202E';
const AWKWARD = {
  [AWKWARD_PATH]: skill('awkward', `<!-- skillwright-disable-file ${AWKWARD_ID} -->`),
};

describe('text', () => {
  test('shows the line, marks the span and gives a way out', async () => {
    expect((await createWorld(BROKEN).run(['check'])).stdout).toMatchInlineSnapshot(`
      "error[attachment-missing]: No skill is called \`house-stile\`, so invoking \`release\` fails.
       --> skills/release/SKILL.md:6:10
      6 | Write as !$house-stile says.
        |          ^^^^^^^^^^^^^
        = help: Did you mean \`house-style\`?

      Checked 2 skills: 1 error.
      "
    `);
  });

  test('marks the span in terminal columns', async () => {
    const { stdout } = await createWorld(skillsIn('skills', { wide: '日本語\t!$gone' })).run(['check']);
    expect(stdout).toContain(`6 | 日本語 !$gone\n  | ${' '.repeat(7)}^^^^^^\n`);
  });

  test('has colour only when asked, off a terminal', async () => {
    const world = createWorld(BROKEN);
    expect((await world.run(['check'], { env: { FORCE_COLOR: '1' } })).stdout).toContain('\x1B[31m');
    expect((await world.run(['check'], { env: { CI: 'true' } })).stdout).not.toContain('\x1B');
  });
});

test.each(['text', 'json', 'sarif', 'github', 'gitlab'])(
  '%s lets through neither a terminal control nor a secret',
  async (format) => {
    const value = 'q7Rw'.repeat(9);
    const world = createWorld({
      ...AWKWARD,
      'new\nline\x1B/odd/SKILL.md': skill('odd', '!$gone'),
      ...skillsIn('skills', {
        // The text format cuts this line in the middle of the token.
        cut: `!$gone ${'x '.repeat(40)}ghp_${value}`,
        said: `<!-- skillwright-disable-file ghp_${value} -->`,
      }),
    });
    const { stdout } = await world.run(['check', '--format', format]);
    expect(stdout).toContain('ghp_****');
    expect(stdout).not.toContain('q7Rw');
    expect(stdout).not.toMatch(/[^\P{C}\n]|^line/mu);
  },
);

test('json counts lines and UTF-16 columns from 1, whatever the line ends', async () => {
  const text = skill('odd', '😀 !$gone').replaceAll('\n', '\r\n');
  const { diagnostics } = await createWorld({ 'odd/SKILL.md': text }).json(['check', '--format', 'json']);
  expect(diagnostics.filter(ONLY_ATTACHMENTS)).toMatchObject([
    {
      path: 'odd/SKILL.md',
      severity: 'error',
      line: 6,
      column: 4,
      endLine: 6,
      endColumn: 10,
      fixable: false,
    },
  ]);
});

describe('sarif', () => {
  const validate = new Ajv({
    strict: false,
    unicodeRegExp: false,
    validateFormats: false,
    validateSchema: false,
  }).compile({ ...sarifSchema, id: undefined, $schema: undefined });

  test('is valid, with and without findings', async () => {
    const unloadable = {
      'skills/needs/SKILL.md': skill('needs', '!$torn'),
      'skills/torn/SKILL.md': '---\n[',
    };
    const log = await createWorld({ ...BROKEN, ...AWKWARD, ...unloadable }).json(['check', '--format=sarif']);
    const empty = await createWorld().json(['check', '--format=sarif']);
    for (const each of [log, empty]) expect(validate(each) || validate.errors).toBe(true);
    expect(validate({ ...log, runs: [{ results: [] }] })).toBe(false);

    const [{ tool, results }] = log.runs;
    expect(results.some((result) => result.relatedLocations)).toBe(true);
    for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
  });

  test('gives paths as URIs from the top of the repository, and messages as literals', async () => {
    const world = createWorld({ ...AWKWARD, 'docs/index.txt': '' });
    const [run] = (await world.json(['check', '--format=sarif', '..'], { cwd: 'docs' })).runs;
    const { message, locations } = run.results.find(({ ruleId }) => ruleId === 'unused-suppression');
    const { uri, uriBaseId } = locations[0].physicalLocation.artifactLocation;
    expect(uri).toBe('a%20b%2Cc%3A%250A%23%C3%A9/awkward/SKILL.md');
    expect(run.originalUriBaseIds[uriBaseId].uri).toBe(`${world.uriOf('.')}/`);
    expect(message.text).toContain('{{0}}\\[x\\](y)');
  });

  test('gives a file outside the repository by its whole URI', async () => {
    const file = '~/.agents/skills/far/SKILL.md';
    const world = createWorld({ [file]: skill('far', '!$gone') });
    const [run] = (await world.json(['check', '--format=sarif', world.pathOf(file)])).runs;
    expect(run.results[0].locations[0].physicalLocation.artifactLocation).toEqual({ uri: world.uriOf(file) });
  });
});

test('github escapes properties and messages', async () => {
  const { stdout } = await createWorld(AWKWARD).run(['check', '--format', 'github']);
  const command = stdout.split('\n').find((line) => line.includes('unused-suppression'));
  const [, severity, properties, message] = /^::(\w+) (.*?)::(.*)$/.exec(command);
  const parsed = Object.fromEntries(
    properties.split(',').map((pair) => pair.split('=').map(decodeURIComponent)),
  );
  expect([severity, parsed]).toMatchObject(['warning', { file: AWKWARD_PATH, line: '6', col: '31' }]);
  expect(message).toContain('(y)%250A');
});

test('gitlab gives each finding a fingerprint of its own that outlasts moved lines', async () => {
  const world = createWorld(skillsIn('skills', { twice: '!$gone\n\n!$gone' }));
  const before = await world.json(['check', '--format', 'gitlab']);
  expect(before[0]).toMatchObject({
    check_name: 'attachment-missing',
    description: expect.stringContaining('`gone`'),
    severity: 'major',
    location: { path: 'skills/twice/SKILL.md', lines: { begin: 6 } },
  });
  world.write(skillsIn('skills', { twice: 'New text.\n\n!$gone\n\n!$gone' }));
  const after = await world.json(['check', '--format', 'gitlab']);
  const fingerprints = (issues) => issues.map(({ fingerprint }) => fingerprint);
  expect(new Set(fingerprints(before)).size).toBe(2);
  expect(fingerprints(after)).toEqual(fingerprints(before));
});

test.each(['text', 'json', 'sarif', 'github', 'gitlab'])('%s gives a fix as the way out', async (format) => {
  const world = createWorld({ 'skills/a/SKILL.md': '---\nname: a\ndescription: Use when: asked\n---\n' });
  expect((await world.run(['check', '--format', format])).stdout).toContain('Put the value in quotes.');
});
