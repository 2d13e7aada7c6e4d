import { describe, expect, test } from 'vitest';
import { maskSecrets } from '../../server/syntax/secrets.ts';
import { findingsOf, marked, remedied } from '../support/findings.ts';
import { lint } from '../support/workspace.ts';
import { createWorld, skill } from '../support/world.ts';

const F = '```';

describe('accidental-argument', () => {
  test.each([
    ['It costs $5 per letter.', ['$5']],
    ["Run `awk '{print $2}'`.", ['$2']],
    [`${F}python\nrun("VALUES ($1, $2)")\n${F}`, ['$1']],
    [`${F}sh\ngreet() {\n  echo "$1"\n}\n${F}`, ['$1']],
    ['Use =B5*(1+$B$2).', ['$2']],
    ['A letter is $5, as agreed.', ['$5']],
    ['| Free | $0 |', ['$0']],
    [`${F}sh\ncd "$(dirname "$0")"\n${F}`, ['$0']],
    [`${F}sh\nawk '{\n  print $2\n}'\n${F}`, ['$2']],
    ['Move $1 from $2 to $3.', []],
    ['Use $ARGUMENTS_LIST.', ['$ARGUMENTS']],
    ['$5K, ${1}, \\$5.00 and $150.', []],
    [`Fix issue $1.\n\n${F}sh\ngh issue view $1\n${F}`, []],
  ])('%j', async (body, expected) => {
    expect(await marked('accidental-argument', body)).toEqual(expected);
  });

  test('reports once, and escapes all but the real placeholder', async () => {
    const found = await findingsOf(
      'accidental-argument',
      'Bill $0 at $0.75 or $1,000.',
      {},
      'argument-hint: who',
    );
    expect(found.map((each) => [each.related?.length, remedied(each)])).toEqual([
      [1, 'Bill $0 at \\$0.75 or \\$1,000.'],
    ]);
  });

  test('is silent in the folder of an agent that substitutes nothing', async () => {
    expect(await lint({ '.codex/skills/demo/SKILL.md': skill('demo', 'It costs $0.75.') })).toEqual([]);
  });
});

test.each([
  [`${F}markdown\nOpen: !\`count\`\n${F}`, ['!`count`']],
  ['Write `` !`date` `` there.', ['!`date`']],
  ['Use `println!`, `#REF!` and `!` or `x`.', []],
  [`${F}json\n!\`cat a.json\`\n${F}`, []],
  ['Today is !`date`.', []],
])('accidental-shell-injection: %j', async (body, expected) => {
  expect(await marked('accidental-shell-injection', body)).toEqual(expected);
});

test.each([
  ['Review ${selection} in `${input:folder}`.', ['${selection}']],
  [`- Step\n  ${F}!\n  date\n  ${F}`, [`${F}!`]],
  [`${F}json\n"\${workspaceFolder}/a"\n${F}`, []],
  ['In launch.json, start from `${workspaceFolder}`.', []],
  ['Read ${CLAUDE_SKILL_DIR} and `${input.name}`.', []],
])('unexpanded-placeholder: %j', async (body, expected) => {
  expect(await marked('unexpanded-placeholder', body)).toEqual(expected);
});

describe('fences', () => {
  const nested = (outer: string) => `${outer}md\n${F}sh\na\n${F}\nb\n${F}sh\nc\n${F}\n${outer}\n\nEnd.`;

  test.each([
    ['nested-fence', nested(F), nested('````')],
    ['nested-fence', `${F}js\na\n${F}sh\nb\n${F}`, `${F}js\na\n${F}\n${F}sh\nb\n${F}`],
    ['unclosed-fence', `Text.\n${F}`, 'Text.'],
    ['unclosed-fence', `- A\n  ${F}sh\n  a`, `- A\n  ${F}sh\n  a\n  ${F}`],
    ['leftover-wrapper', `${F}prompt\n---\nmode: agent\n---\nA\n${F}sh\na\n${F}\n${F}`, `A\n${F}sh\na\n${F}`],
    ['leftover-wrapper', '---\nname: old\n---\nText.', 'Text.'],
  ])('%s is the only finding, and its offer mends %j', async (rule, body, mended) => {
    expect((await lint({ 'skills/demo/SKILL.md': skill('demo', body) })).map((each) => each.rule)).toEqual([
      rule,
    ]);
    expect((await findingsOf(rule, body)).map(remedied)).toEqual([mended]);
    expect(await lint({ 'skills/demo/SKILL.md': skill('demo', mended) })).toEqual([]);
  });

  test.each([
    `~~~md\n${F}sh\na\n${F}\n~~~`,
    `${F}md\n1. Step\n    ${F}sh\n    a\n    ${F}\n${F}`,
    `> ${F}sh\n> a\n> ${F}\n\n- ${F}sh\n  a\n  ${F}`,
    '---\n\nNote: a rule, not a header.\n\n---',
  ])('%j is fine', async (body) => {
    expect(await lint({ 'skills/demo/SKILL.md': skill('demo', body) })).toEqual([]);
  });
});

test.each([
  ['Fine.\u{E0049}\u{E0067}', ['\u{E0049}\u{E0067}']],
  ['a \u202Eb and c\uFEFFd', ['\u202E', '\uFEFF']],
  ['## \uFFFD Title', ['\uFFFD']],
  ['🧑\u200D💻 ❤️\u200D🔥 می\u200Cخواهم क्\u200Dष \u2067שלום\u2069 `\uFFFD`', []],
  ['🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}', []],
])('invisible-character: %j', async (body, expected) => {
  expect(await marked('invisible-character', body)).toEqual(expected);
});

describe('hardcoded-secret', () => {
  // Made up. The prefixes are kept apart so that no scanner takes this file for a leak.
  const random = (length: number) => 'Mk5Rw8Qb2Tj7Vy3Hc9Ln4Pd6Fg1Zs0XaUe'.repeat(3).slice(0, length);
  const SECRETS = [
    ...['AKIA', 'ASIA'].map((prefix) => [prefix, 'QZ7LW2RB5TN4VX3K']),
    ...[...'pousr'].map((kind) => [`gh${kind}_`, random(36)]),
    ['github_pat_', random(82)],
    ['glpat-', random(20)],
    ['sk-ant-', random(90)],
    ...['proj', 'svcacct', 'admin'].map((kind) => [`sk-${kind}-`, random(60)]),
    ['sk-', random(48)],
    ...['sk_live_', 'rk_live_'].map((prefix) => [prefix, random(24)]),
    ...[...'abprs'].map((kind) => [`xox${kind}-`, `9081726354-${random(24)}`]),
    ['https://hooks.slack.com/services/', `T0QZ7LW2R/B5TN4VX3K/${random(24)}`],
    ['AIza', random(35)],
    ['npm_', random(36)],
    ['pypi-AgE', random(60)],
    ['hf_', random(60).replace(/\d/g, '').slice(0, 34)],
    [['-----BEGIN RSA PRIVATE', 'KEY-----\n'].join(' '), random(64)],
  ];

  test.each(SECRETS)('finds and masks %j', async (prefix, value) => {
    expect(await marked('hardcoded-secret', `"${prefix}${value}"`)).toEqual([value]);
    expect(maskSecrets(`"${prefix}${value}"`)).toBe(`"${prefix}${'*'.repeat(value.length)}"`);
  });

  test.each([
    `task-${random(48)}`,
    `ghp_${'x'.repeat(36)}`,
    'AKIAIOSFODNN7EXAMPLE',
    'grep "BEGIN RSA PRIVATE KEY"',
  ])('leaves %j alone', async (body) => expect(await marked('hardcoded-secret', body)).toEqual([]));

  test.each(['text', 'json', 'sarif', 'github', 'gitlab'])('no %s report holds the value', async (format) => {
    const token = `ghp_${random(36)}`;
    const body = `[a](${token}.md) costs $0.75, \`a !\`${'x '.repeat(20)}${token} \`b\``;
    const { stdout } = await createWorld({ 'skills/demo/SKILL.md': skill('demo', body) }).run([
      'check',
      '--format',
      format,
    ]);
    expect(stdout).toContain('hardcoded-secret');
    expect(stdout).not.toContain(random(8));
  });
});

// No time is asserted: work that grew with the square of these sizes would run into the test's timeout.
test.each([
  ['brackets', '['.repeat(50_000)],
  ['link tails', '[a]('.repeat(50_000)],
  ['nested emphasis', `${'*a **a '.repeat(5000)}b${' a** a*'.repeat(5000)}`],
  ['one word', 'a'.repeat(1_000_000)],
  ['one path', 'a/'.repeat(500_000)],
  ['blanks', ' '.repeat(1_000_000)],
  ['variables', '${input:'.repeat(100_000)],
  ['key prefixes', 'sk-'.repeat(300_000)],
  ['fences', `${F}\na\n${F}\n`.repeat(50_000)],
  ['list headings', 'Related skills:\n'.repeat(50_000)],
])('a body of %s is checked to its end', async (_, body) => {
  const found = await lint({ 'skills/demo/SKILL.md': skill('demo', `${body}\nSee \`references/gone.md\`.`) });
  expect(found.map(({ rule }) => rule)).toEqual(['missing-bundled-file']);
});
