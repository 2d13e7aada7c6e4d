import { expect, test } from 'vitest';
import { splitArguments } from '../../server/syntax/arguments.ts';
import { LIMITS } from '../../shared/limits.ts';

test('a word as long as a prompt is one token: bare, quoted, or after an open quote', () => {
  const word = 'x'.repeat(LIMITS.promptBytes);
  const lengths = [word, `"${word}"`, `"${word}`].map((raw) =>
    splitArguments(raw).map(({ length }) => length),
  );
  expect(lengths).toEqual([[word.length], [word.length], [word.length + 1]]);
});
