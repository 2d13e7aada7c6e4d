import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allowing, fenced, hookFile, HOME_SKILL, open, settings } from '../prepare/setup.ts';
import { skill } from '../support/world.ts';

const withEmacs = (code: string, more = {}) =>
  open({
    [HOME_SKILL]: skill('a', fenced(code, '!el'), allowing('Eval')),
    ...settings({ batchEmacs: true }),
    ...more,
  });

test.each([
  ['(setq a 1)\n(list (1+ a) "é😀") ; done', '(2 "é😀")'],
  ['(princ "said") "value"', 'value\n\nSTDOUT:\nsaid'],
  ['(file-name-nondirectory (directory-file-name default-directory))', 'project'],
  ['"Error: only text"', 'Error: only text'],
  ['(error "Why")', expect.stringMatching(/^injection-failed: .*signalled an error: Why$/)],
  ['1) (+ 1', expect.stringMatching(/^injection-failed: .*Unbalanced/)],
  ['(y-or-n-p "Go?")', expect.stringMatching(/^injection-failed/)],
])('emacs --batch evaluates %j', async (code, expected) => {
  expect(await (await withEmacs(code)).call()).toEqual(expected);
});

test('a value in a string arrives whole', async () => {
  const { call } = await withEmacs('(concat "<\\x41$ARGUMENTS" ">")');
  const text = fc.array(fc.constantFrom(...'"\\();?\n é😀1', '(kill-emacs 9)'), { minLength: 1 });
  const property = fc.asyncProperty(text, async (parts) => {
    const value = parts.join('').trim();
    expect(await call(value)).toBe(`<A${value}>`);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('an elisp hook reads the event and answers in JSON', async () => {
  const command = `(json-serialize (list :additionalContext (gethash "prompt" (json-parse-string skillwright-hook-event))))`;
  const handlers = [command, '(princ "noise") nil'].map((each) => ({ type: 'elisp', command: each }));
  const { prepared } = await withEmacs('1', {
    '~/.agents/hooks.json': hookFile({ UserPromptSubmit: handlers }),
  });
  expect(await prepared('say "é"')).toMatchObject({
    prompt: expect.stringContaining('">\nsay "é"\n</hook-event>'),
    warnings: [],
  });
});
