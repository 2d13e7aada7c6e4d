import { expect, test } from 'vitest';
import { expandGraph } from '../../server/catalog/graph.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, skillsIn } from '../support/world.ts';

/** The skills in preparation order with their arguments, or the code of the refusal. */
async function expanded(bodies: Record<string, string>, roots = ['a'], more = {}) {
  const world = createWorld({ ...skillsIn('.agents/skills', bodies), ...more });
  const snapshot = (await openWorkspace(world)).snapshot();
  const calls = roots.map((name) => ({ skill: snapshot.catalog.byName(name).skill, arguments: 'given' }));
  const graph = expandGraph(snapshot, calls, 'user');
  return graph.ok
    ? graph.nodes.map((node) => `${snapshot.nameOf(node.skill)} ${node.arguments}`.trim())
    : graph.error.code;
}

test.each([
  ['children come first, as written', { a: '!$c, !$b', b: '.', c: '.' }, ['c', 'b', 'a given']],
  ['a diamond has its tip once', { a: '!$b, !$c', b: '!$d', c: '!$d', d: '.' }, ['d', 'b', 'c', 'a given']],
  [
    'arguments pass only where written',
    { a: '!$b -- $ARGUMENTS', b: '!$c', c: '.' },
    ['c', 'b given', 'a given'],
  ],
  ['code declares nothing', { a: '`!$gone`\n\n```\n!$gone\n```' }, ['a given']],
  ['a cycle below the root is refused', { a: '!$b', b: '!$c', c: '!$b' }, 'attachment-cycle'],
  ['a missing descendant is refused', { a: '!$b', b: '!$gone' }, 'attachment-missing'],
  [
    'two ways with other arguments conflict',
    { a: '!$c -- x\n\n!$b', b: '!$c -- y', c: '.' },
    'attachment-conflict',
  ],
])('%s', async (_name, bodies, expected) => {
  expect(await expanded(bodies)).toEqual(expected);
});

test('roots share what both attach', async () => {
  expect(await expanded({ a: '!$c', b: '!$c', c: '.' }, ['b', 'a'])).toEqual(['c', 'b given', 'a given']);
});

test("a raw name means the skill in the declarer's own root, and is else ambiguous", async () => {
  const others = {
    ...skillsIn('~/.agents/skills', { b: 'Home.' }),
    ...skillsIn('.claude/skills', { b: 'Claude.' }),
  };
  expect(await expanded({ a: '!$b', b: '.' }, ['a'], others)).toEqual(['local-agents:b', 'a given']);
  expect(await expanded({ a: '!$b' }, ['a'], others)).toBe('attachment-ambiguous');
});
