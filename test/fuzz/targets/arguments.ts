import assert from 'node:assert/strict';
import { fillTemplate, splitArguments } from '../../../server/syntax/arguments.ts';
import { templateReader } from '../../../server/syntax/placeholders.ts';
import { whole, type Target } from '../target.ts';

const TEMPLATE = '<$ARGUMENTS|$0|$second>';
const template = templateReader(TEMPLATE, ['first', 'second'])(whole(TEMPLATE), () => false);

const quote = (token) => `"${token.replace(/["\\]/g, '\\$&')}"`;
const lettersOf = (text) => text.replace(/[\s"\\]/g, '');

export const argumentSplitting: Target = {
  seeds: ['a "b c" "d\\"e" f"g"', 'it\'s "open [skill:a -- attached] $1 $&'],
  words: ['"', '\\"', '""', "'", '[', ']', '[skill:a -- attached]', '[skill:', '$0', '$ARGUMENTS', '$&', 'a'],
  check(raw) {
    const tokens = splitArguments(raw);
    assert.equal(lettersOf(tokens.join('')), lettersOf(raw), 'only blanks, quotes and escapes are dropped');
    assert.deepEqual(splitArguments(tokens.map(quote).join(' ')), tokens, 'quoted tokens split as they were');
    assert.deepEqual(splitArguments(quote(raw)), [raw], 'any text can be one token');
    assert.deepEqual(splitArguments(` ${raw}\n`), tokens, 'blanks at the ends change nothing');
    const filled = fillTemplate(template, { raw, tokens, declaresArguments: true });
    assert.equal(filled, `<${raw}|${tokens[0] ?? ''}|${tokens[1] ?? ''}>`, 'a value is never read as syntax');
  },
};
