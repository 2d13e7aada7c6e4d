import fc from 'fast-check';
import { test } from 'vitest';
import { ODD_WORDS } from './target.ts';
import { TARGETS } from './targets/index.ts';

/** A seed, or nothing, with words of the language spliced in. */
function inputsFor({ seeds, words }) {
  const word = fc.constantFrom(...words, ...words, ...ODD_WORDS);
  const splice = fc.tuple(fc.nat(), fc.nat(3), word);
  return fc.tuple(fc.constantFrom('', ...seeds), fc.array(splice)).map(([seed, splices]) =>
    splices.reduce((text, [place, dropped, added]) => {
      const characters = [...text];
      return characters.toSpliced(place % (characters.length + 1), dropped, added).join('');
    }, seed),
  );
}

test.each(Object.keys(TARGETS))('the invariants of %s hold', async (name) => {
  const target = TARGETS[name];
  const holds = fc.asyncProperty(inputsFor(target), async (input) => target.check(input));
  await fc.assert(holds, { seed: 1, numRuns: 1000 });
});
