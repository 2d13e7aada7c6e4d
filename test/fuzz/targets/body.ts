import assert from 'node:assert/strict';
import { parseBody } from '../../../server/syntax/body.ts';
import { nativeParser, portableParser } from '../../../server/syntax/markdown-parser.ts';
import { readMarkdown } from '../../../server/syntax/markdown.ts';
import { textOf } from '../../../server/syntax/span.ts';
import { assertInside, assertOrdered, type Target } from '../target.ts';

const HEADER = '---\n---\n';
const [native, portable] = [nativeParser(), portableParser()];

/** Nothing lies between nodes but the backslash that escaped a placeholder. */
function assertRebuilds(text, outer, nodes) {
  const spans = nodes.map(({ span }) => span);
  assertOrdered(outer, spans, 'a node');
  let position = outer.start;
  for (const { start, end } of [...spans, { start: outer.end, end: outer.end }]) {
    const isEscape = start === position + 1 && text.startsWith('\\$', position);
    assert(start === position || isEscape, 'the nodes rebuild the text');
    position = end;
  }
  for (const node of nodes) {
    const source = textOf(text, node.span);
    if (node.kind === 'declaration') {
      assert.equal(textOf(text, node.nameSpan), node.name, 'a declaration has its name');
      for (const part of node.template) assertInside(node.span, part.span, 'a template');
    } else if (node.kind === 'injection') {
      assertInside(node.span, node.commandSpan, 'a command');
      assertRebuilds(text, node.commandSpan, node.command);
    } else assert.equal(node.text, source.replaceAll('\r\n', '\n'), 'a node has its text');
  }
}

export const body: Target = {
  seeds: [
    '!$a -- $ARGUMENTS[0] $file\nSee !$b:c, `!$d` and \\$1.',
    '!`echo $1` !el`(x)`\n\n```!\nls ${CLAUDE_SKILL_DIR}/\n```\n',
    '# A\n> - [a](b.md)\n>   ~~~\n>   $1\n\n    `!$x`\n<!-- $2.50 -->\n[c]: d',
  ],
  words:
    '!$a·!$· -- ·!`·!el`·`·```·\n```!\n·\n```\n·~~~·$1·$ARGUMENTS·[0]·$file·${CLAUDE_SKILL_DIR}·\n\n·    ·> ·- ·1. ·# ·<a>·<!--·-->·](·*'.split(
      '·',
    ),
  check(input) {
    const text = HEADER + input;
    const outer = { start: HEADER.length, end: text.length };
    // remark is far slower, so it gets a share of the inputs.
    for (const parser of input.length % 8 === 0 ? [native, portable] : [native]) {
      const markdown = readMarkdown(text, outer.start, parser);
      for (const kind of ['code', 'indentedBlocks', 'comments', 'headings'])
        assertOrdered(outer, markdown[kind], `${parser.name}: one of the ${kind}`);
      for (const link of markdown.links) assertInside(outer, link, `${parser.name}: a link`);
      for (const code of markdown.code) {
        assert.match(text[code.start], /[`~]/, `${parser.name}: code starts at its mark`);
        if (code.kind === 'fence') assertInside(code, code.content, `${parser.name}: a fence's content`);
      }
      const { nodes, inertMarkers } = parseBody(text, outer.start, ['file'], () => markdown);
      assertRebuilds(text, outer, nodes);
      for (const { span } of inertMarkers) assertInside(outer, span, 'an inert marker');
    }
  },
};
