// Inputs that broke an invariant once, each with its right value.
import { expect, test } from 'vitest';
import { parseHeader } from '../../server/syntax/header.ts';
import { nativeParser, portableParser } from '../../server/syntax/markdown-parser.ts';
import { readMarkdown } from '../../server/syntax/markdown.ts';
import { findCandidates } from '../../server/syntax/mentions.ts';
import { textOf } from '../../server/syntax/span.ts';
import { parseToolRule } from '../../server/syntax/tool-rules.ts';

const headerOf = (yaml: string) => parseHeader(`---\n${yaml}\n---\n`);

test.each([
  ['under a key with a blank', 'my notes: |\n  user: said: hi'],
  ['in a list', 'notes:\n  - |\n    user: said: hi'],
])('a repair leaves alone the text of a block %s', (_, block) => {
  const { repairs, entries } = headerOf(`description: Use when: asked\n${block}`);
  expect(repairs.map(({ key }) => key)).toEqual(['description']);
  const { value } = entries[1];
  expect((value.items?.[0] ?? value).value).toBe('user: said: hi\n');
});

test.each(['a: b\u00a0', 'a: b\rc'])('a repair takes the whole of %j', (value) => {
  expect(headerOf(`description: ${value}  `).repairs).toMatchObject([{ text: value }]);
});

test('a repair takes a stray CR before the line end, which no closing quote may precede', () => {
  expect(headerOf('description: a: b\r\r').repairs).toMatchObject([{ text: 'a: b\r' }]);
});

test.each(['- ', '- # note'])('a value that goes on with %j is not repaired as one line', (item) => {
  expect(headerOf(`description: Use for:\n  ${item}`).repairs).toEqual([]);
});

test('a dollar in the address of a pin is no mention', () => {
  expect(findCandidates('[$a](skill://x/$b) $c').map(({ run }) => run)).toEqual(['a', 'c']);
});

test.each([nativeParser(), portableParser()])('a stray byte order mark moves no span of $name', (parser) => {
  for (const text of ['\uFEFFa `b` c', 'a\n\n    \uFEFFa `b` c'])
    expect(readMarkdown(text, 0, parser).code.map((code) => textOf(text, code))).toEqual(['`b`']);
});

test.each(['Bash()', 'Bash( )', 'Bash(\t)'])('%j is no rule', (text) => {
  expect(parseToolRule(text)).toBeUndefined();
});
