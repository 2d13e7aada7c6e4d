import { expect, test } from 'vitest';
import { documentsBelow } from '../../server/app/check.ts';
import { fixAllEdits } from '../../server/lint/fix-all.ts';
import { lintDocument } from '../../server/lint/lint.ts';
import { RULES } from '../../server/lint/rules/index.ts';
import { settleFixes } from '../../server/lint/settle.ts';
import { applyEdits, spanAt } from '../../server/syntax/span.ts';
import { savedText } from '../../server/syntax/text-file.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, skill } from '../support/world.ts';

const lineEndsOf = (text: string) => [...new Set(text.match(/\r?\n/g))];

async function open(world) {
  const snapshot = (await openWorkspace(world)).snapshot();
  return { snapshot, documents: documentsBelow(snapshot, [world.project]) };
}

/** What is left of a body under rules that each replace one text by another. */
async function settled(body: string, ...replacements: [string, string][]) {
  const { snapshot, documents } = await open(createWorld({ 'one/SKILL.md': skill('one', body) }));
  const lint = (_, { file }) =>
    replacements
      .filter(([from]) => file.text.includes(from))
      .map(([from, text]) => ({
        fix: { edits: [{ span: spanAt(file.text.indexOf(from), from.length), text }] },
      }));
  return settleFixes(snapshot, documents, lint).map(({ after }) => after.text);
}

test('fixes that overlap take turns, and one may uncover the next', async () => {
  expect(await settled('ABC', ['AB', 'XB'], ['BC', 'BY'], ['XBY', 'Z'])).toEqual([skill('one', 'Z')]);
});

test('a file is left alone where fixes never settle, or would stop it loading', async () => {
  expect(await settled('A', ['A', 'AA'])).toEqual([]);
  expect(await settled('A', ['name: one', 'name: [one'])).toEqual([]);
});

test.each(RULES)('the fixes for the example of $id settle, and keep CRLF', async ({ id, bad }) => {
  const withCrlf = ([name, text]) => [name, typeof text === 'string' ? text.replace(/\r?\n/g, '\r\n') : text];
  const world = createWorld({
    '~/.config/skillwright/config.json': JSON.stringify({ rules: { [id]: 'warning' } }),
    ...Object.fromEntries(Object.entries(bad).map(withCrlf)),
  });
  const { snapshot, documents } = await open(world);
  for (const { before, after } of settleFixes(snapshot, documents)) {
    expect(lineEndsOf(after.text)).toEqual(before.text.includes('\n') ? ['\r\n'] : ['\n']);
    expect(applyEdits(before.text, fixAllEdits(snapshot, snapshot.documentAt(before.path)))).toBe(after.text);
    world.write({ [after.path]: savedText(after) });
  }
  const fixed = await open(world);
  const left = fixed.documents.flatMap((document) => lintDocument(fixed.snapshot, document));
  expect(left.filter(({ fix }) => fix).map(({ rule }) => rule)).toEqual([]);
});
