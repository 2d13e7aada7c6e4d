import { expect, test } from 'vitest';
import { parseReview } from '../../server/app/review/findings.ts';
import { lineAfter, numbered, splitPatches } from '../../server/app/review/patch.ts';
import { parseTask } from '../../server/app/review/target.ts';
import { parseVerdict } from '../../server/app/review/verdict.ts';
import { finding, reviewOf } from './setup.ts';

test.each([
  ['current', { kind: 'current' }, ''],
  ['HEAD', { kind: 'commit', name: 'HEAD' }, ''],
  ['branch: origin/main', { kind: 'branch', name: 'origin/main' }, ''],
  ['commit:HEAD~2 mind\nthe locks', { kind: 'commit', name: 'HEAD~2' }, 'mind\nthe locks'],
  ['current use of locks', undefined, 'current use of locks'],
])('the arguments %j', (text, target, instructions) => {
  expect(parseTask(text)).toEqual({ target, instructions });
});

const ONE = reviewOf(finding());
test.each([
  [ONE, true],
  [`I have read it.\r\n\r\n\`\`\`json\r\n${JSON.stringify(JSON.parse(ONE), null, 2)}\r\n\`\`\`\r\n`, true],
  [reviewOf(finding({ endLine: undefined })), true],
  [`${ONE}\nBut I am not sure.`, false],
  [ONE.slice(0, -1), false],
  [reviewOf(finding({ priority: 4 })), false],
  [reviewOf(finding({ line: 0 })), false],
  [reviewOf(finding({ endLine: 2 })), false],
  [ONE.replace('incorrect', 'fine'), false],
  ['null', false],
  ['', false],
])('the review %j is valid: %s', (report, isValid) => {
  expect(parseReview(report).ok).toBe(isValid);
});

test.each([
  ['Ran it.\r\nVERDICT: PASS\r\n\r\n', /^PASS$/],
  ['VERDICT: PARTIAL', /^PARTIAL$/],
  ['It ends in VERDICT: PASS as asked.\nVERDICT: FAIL', /^FAIL$/],
  ['All is well.', /no verdict/],
  ['VERDICT: PASS\nVERDICT: PASS', /more than one/],
  ['**VERDICT: FAIL**\nVERDICT: PASS', /more than one/],
  ['VERDICT: PASS\nBye.', /does not end/],
  ['VERDICT: PASSED', /does not end/],
])('the verdict of %j', (report, expected) => {
  const found = parseVerdict(report);
  expect(found.ok ? found.verdict : found.error.message).toMatch(expected);
});

test('lines are numbered as in the new file', () => {
  const patch =
    'diff --git a/a b/a\n+++ b/a\n@@ -7,2 +9,2 @@\n same\r\n-old\n+new\rdiff --git x\n\\ No newline\n';
  expect(splitPatches(patch + patch)).toEqual([patch, patch]);
  expect(numbered(patch).split('\n').slice(3)).toEqual([
    '    9  same',
    '      -old',
    '   10 +new\rdiff --git x',
    '      \\ No newline',
  ]);
});

test('a line is followed through insertions and removals', () => {
  const patch = '@@ -1,0 +2,2 @@\n+a\n+b\n@@ -3 +4,0 @@\n-c\n';
  expect([1, 2, 3, 4].map((line) => lineAfter(patch, line))).toEqual([1, 4, undefined, 5]);
});
