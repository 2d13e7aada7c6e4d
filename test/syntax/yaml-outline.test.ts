import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, parseDocument } from 'yaml';
import { textOf } from '../../server/syntax/span.ts';
import { inertValues } from '../../server/syntax/yaml-outline.ts';
import { parseYaml } from '../../server/syntax/yaml.ts';

const whole = (text) => ({ start: 0, end: text.length });
const words = (...choices) => fc.constantFrom(...choices);

const PIECES = [
  ...'aaabbb  "\':#[]{},\\|>&*!-\t\ré—語\u00a0\u0085\u2028',
  'True',
  'null',
  '1',
  '😀',
  ': ',
  ' #',
];
const value = fc.array(words(...PIECES), { maxLength: 5 }).map((pieces) => pieces.join(''));
const line = fc
  .tuple(words('k: ', 'l: ', 'm: a', 'n: a', '  o: ', '- ', '  ', '', 'p:'), words('', '', '"', "'"), value)
  .map(([lead, quote, text]) => lead + quote + text + quote);
const yaml = fc
  .tuple(fc.array(line, { minLength: 1, maxLength: 4 }), words('\n', '\r\n'))
  .map(([lines, end]) => lines.join(end) + end);

test('stand-ins change no value, span or error', () => {
  let shortened = 0;
  fc.assert(
    fc.property(yaml, (text) => {
      const { root, errors } = parseYaml(text, whole(text));
      const plain = parseDocument(text, { uniqueKeys: false, prettyErrors: false });
      const codes = (list) => list.map(({ code }) => code).filter((code) => code !== 'BAD_ALIAS');
      expect(codes(errors)).toEqual(codes(plain.errors));
      if (errors.length > 0 || root.kind !== 'map') return;
      if (inertValues(text, whole(text)).length > 0) shortened++;
      for (const [index, { value: node }] of root.entries.entries()) {
        const expected = plain.contents.items[index].value;
        if (node.kind !== 'scalar' || !expected?.type) continue;
        expect([node.value, node.span.start, node.span.end]).toEqual([
          expected.value,
          ...expected.range.slice(0, 2),
        ]);
      }
    }),
    { seed: 1, numRuns: 10_000 },
  );
  expect(shortened).toBeGreaterThan(300);
});

test('headers with one outline keep their own values', () => {
  for (const text of ['name: a\ndescription: "First"\n', 'name: longer\ndescription: "And: second"\n']) {
    const { entries } = parseYaml(text, whole(text)).root;
    const read = entries.map(({ keySpan, value: node }) => [textOf(text, keySpan), node.value]);
    expect(Object.fromEntries(read)).toEqual(parse(text));
  }
});
