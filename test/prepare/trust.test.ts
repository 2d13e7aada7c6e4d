import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { revokeTrust, trust } from '../../server/app/commands/trust.ts';
import { addressOf } from '../../server/catalog/address.ts';
import type { Question } from '../../server/prepare/user-interface.ts';
import { layOutReport } from '../../server/syntax/report.ts';
import { createWorld, skill } from '../support/world.ts';
import { allowing, hookField, hookFile, open, PROJECT_SKILL, running } from './setup.ts';

const echoing = (name: string, word = name) => skill(name, `!\`echo ${word}\``, allowing('Bash(echo *)'));
const TWO = { [PROJECT_SKILL]: echoing('a'), '.agents/skills/b/SKILL.md': echoing('b') };
const UNTRUSTED = /^injection-denied: .*not trusted.*skillwright trust/;

function answering(answer: string) {
  const questions: Question[] = [];
  return { questions, ask: async (question: Question) => (questions.push(question), answer) };
}

test('an edit withdraws trust in that file only, and revoking in all', async () => {
  const { context, world, outcome } = await open(TWO);
  expect(await outcome('$a')).toMatch(UNTRUSTED);
  await trust(context, true);
  expect(await outcome('$a')).toBe('a');
  world.write({ [PROJECT_SKILL]: echoing('a', 'other') });
  expect([await outcome('$a'), await outcome('$b')]).toEqual([expect.stringMatching(UNTRUSTED), 'b']);
  await revokeTrust(context);
  expect(await outcome('$b')).toMatch(UNTRUSTED);
});

test.each([
  ['sh ${CLAUDE_SKILL_DIR}/bin/run.sh', 'bin/run.sh', false],
  ['sh ${CLAUDE_SKILL_DIR}/bin/run.sh', 'bin/other.sh', true],
  ['cd "${CLAUDE_SKILL_DIR}/bin" && sh run.sh', 'bin/run.sh', false],
  ['sh .agents/skills/a/bin/run.sh', 'bin/run.sh', false],
  ['cat ${CLAUDE_SKILL_DIR}/bin/*.sh', 'bin/other.sh', false],
  ['cat ${CLAUDE_SKILL_DIR}/bin/*.sh', 'notes.md', true],
  ['sh "${CLAUDE_SKILL_DIR}/linked/my tool.sh"', '../../../tools/my tool.sh', false],
])('%s: after an edit of %s, still trusted: %s', async (command, edited, stays) => {
  const { context, world, outcome } = await open({
    [PROJECT_SKILL]: skill('a', `!\`${command}\``, allowing('Bash')),
    '.agents/skills/a/bin/run.sh': 'echo ok',
    '.agents/skills/a/linked': { link: '../../../tools' },
    'tools/my tool.sh': 'echo ok',
  });
  await trust(context, true);
  expect(await outcome('$a')).toMatch(/ok$/);
  world.write({ [`.agents/skills/a/${edited}`]: 'echo changed' });
  expect(await outcome('$a')).toMatch(stays ? /ok$/ : UNTRUSTED);
});

test('untrusted hooks and grants are left out with a warning, and the skill still loads', async () => {
  const touch = { UserPromptSubmit: ['echo >> ran'] };
  const { context, world, prepared } = await open({
    [PROJECT_SKILL]: skill('a', 'Do it.', allowing('Read'), hookField(touch)),
    '.agents/hooks.json': hookFile(touch),
  });
  const before = await prepared('$a');
  expect([before.grants, before.hooks, before.warnings.length, world.exists('ran')]).toEqual([
    [],
    [],
    3,
    false,
  ]);
  await trust(context, true);
  expect(await prepared('$a')).toMatchObject({ grants: [{ tool: 'Read' }], warnings: [] });
  expect(world.read('ran')).toBe('\n\n');
});

test('a skill outside every root needs trust too', async () => {
  const { context, world, outcome } = await open({ 'skills/a/SKILL.md': echoing('a') });
  const pin = `[$a](${addressOf(context.workspace.snapshot().skillAt(world.pathOf('skills/a/SKILL.md'))!, 'a')})`;
  expect(await outcome(pin)).toMatch(UNTRUSTED);
  await trust(context, true);
  expect(await outcome(pin)).toBe('a');
});

describe('at the moment of need', () => {
  test('the user is shown the commands, and trusts only the files shown', async () => {
    const user = answering('Trust');
    const { outcome } = await open(TWO, user);
    expect([await outcome('$a'), await outcome('$a')]).toEqual(['a', 'a']);
    expect(user.questions).toMatchObject([{ choices: ["Don't trust", 'Trust'] }]);
    expect(layOutReport(user.questions[0]!.details!).text).toMatch(/echo a[^]*Bash\(echo \*\)/);
    expect([await outcome('$b'), await outcome('$a'), user.questions.length]).toEqual(['b', 'a', 2]);
  });

  test('what was shown is what runs, though the file changes meanwhile', async () => {
    const answers = ['Trust'];
    const { world, outcome } = await open(TWO, {
      ask: async () => (world.write({ [PROJECT_SKILL]: echoing('a', 'swapped') }), answers.pop()),
    });
    expect([await outcome('$a'), await outcome('$a')]).toEqual(['a', expect.stringMatching(UNTRUSTED)]);
  });

  test('a refusal is remembered, except for a command that cannot be done without', async () => {
    const user = answering("Don't trust");
    const { outcome } = await open({ ...TWO, '.agents/hooks.json': hookFile({ Stop: ['true'] }) }, user);
    for (const text of ['hello', 'hello', '$a', '$a']) await outcome(text);
    expect(user.questions).toHaveLength(3);
  });

  test('nobody is asked about a command that no rule covers', async () => {
    const user = answering('Trust');
    const { outcome } = await open({ [PROJECT_SKILL]: skill('a', '!`echo a`') }, user);
    expect([await outcome('$a'), user.questions]).toEqual([expect.stringContaining('no rule'), []]);
  });
});

test("a restricted editor runs nothing, not even the user's own", async () => {
  const tree = {
    ...running('touch ran'),
    '~/.agents/hooks.json': hookFile({ UserPromptSubmit: ['touch ran'] }),
  };
  const { context, world, outcome, prepared } = await open(tree, { isRestricted: true });
  expect(await outcome('$a')).toMatch(/^injection-denied: .*editor does not trust/);
  expect((await prepared('hello')).warnings).toHaveLength(1);
  expect((await trust(context, true)).ok).toBe(false);
  expect([world.exists('ran'), world.exists('~/.agents/ran')]).toEqual([false, false]);
});

test('the command lists all, needs consent, and keeps a private record outside the project', async () => {
  const world = createWorld({
    [PROJECT_SKILL]: skill('a', '!`echo "a\u001B[2K\u202E"`', allowing('Bash(echo *)')),
    '.mevedel/hooks.json': hookFile({ PreToolUse: ['./guard.sh'] }, 'Bash'),
  });
  const unanswered = await world.run(['trust']);
  expect(unanswered).toMatchObject({ status: 1, stderr: expect.stringContaining('--yes') });
  for (const part of ['echo "a<U+001B>[2K<U+202E>"', 'Bash(echo *)', 'PreToolUse', './guard.sh'])
    expect(unanswered.stdout).toContain(part);
  expect((await world.run(['prepare', '$a'])).status).toBe(1);

  expect((await world.run(['trust', '--yes'])).status).toBe(0);
  expect((await world.run(['prepare', '$a'])).status).toBe(0);
  const folder = world.pathOf('~/.local/state/skillwright/trust');
  const record = path.join(folder, fs.readdirSync(folder)[0]!);
  expect([fs.statSync(record).mode & 0o77, world.exists('.skillwright')]).toEqual([0, false]);

  fs.writeFileSync(record, '{"version": 2}');
  expect(await world.run(['prepare', '$a'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('newer'),
  });
  expect((await world.run(['trust', '--yes'])).status).toBe(2);
  expect(world.read(record)).toBe('{"version": 2}');
});
