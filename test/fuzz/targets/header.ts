import assert from 'node:assert/strict';
import { parseHeader } from '../../../server/syntax/header.ts';
import { readMetadata } from '../../../server/syntax/metadata.ts';
import { applyEdits, textOf } from '../../../server/syntax/span.ts';
import { quoteYaml } from '../../../server/syntax/yaml-repair.ts';
import { assertInside, assertOrdered, whole, type Target } from '../target.ts';

function nodesOf(root) {
  const nodes = new Set([root]);
  for (const { items = [], entries = [] } of nodes)
    for (const child of [...items, ...entries.map(({ value }) => value)]) nodes.add(child);
  return [...nodes];
}

const valuesOf = ({ root }) => nodesOf(root).map(({ kind, value }) => value ?? kind);

export const header: Target = {
  seeds: [
    'name: a\ndescription: Use when: asked',
    'argument-hint: [a] [b]\nmetadata:\n  note: @me "too"\n  list:\n    - key: `x` y\n',
    'a: &x [1, {b: c}]\nd: *x\ne: |\n  f: g: h\ni: "j" k\narguments: a b',
  ],
  words:
    '---·...·: ·:·- ·? · #·"·\'·[·]·{·}·,·|·>-·&x ·*x·!!str ·%·@·`·\n  ·\nname: ·\ndescription: ·\narguments: ·\npaths: ·a: b'.split(
      '·',
    ),
  check(input) {
    const text = `---\n${input}\n---\nBody`;
    const parsed = parseHeader(text);
    const { span, opener, bodyStart, loaded, repairs } = parsed;
    readMetadata(text, parsed);
    assertOrdered(whole(text), [opener, span, { start: bodyStart, end: text.length }], 'a part');
    for (const each of [...nodesOf(loaded.root), ...loaded.errors]) assertInside(span, each.span, 'a node');
    assertOrdered(
      span,
      repairs.map((repair) => repair.span),
      'a repair',
    );
    for (const repair of repairs)
      assert.equal(textOf(text, repair.span), repair.text, 'a repair has its text');
    if (repairs.length === 0 || loaded.errors.length > 0) return;

    const edits = repairs.map((repair) => ({ span: repair.span, text: quoteYaml(repair.text) }));
    const quoted = parseHeader(applyEdits(text, edits));
    assert.deepEqual([quoted.strict.errors, quoted.repairs], [[], []], 'quotes make it valid, at once');
    const [before, after] = [loaded, quoted.loaded].map(valuesOf);
    assert.deepEqual(after, before, 'quotes give the values that were loaded');
  },
};
