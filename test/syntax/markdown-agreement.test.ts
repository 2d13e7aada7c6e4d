import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fenceFaultOf, firstFault, firstWordOf } from '../../server/lint/rules/body/fence-fault.ts';
import { scanFences } from '../../server/syntax/fence-scan.ts';
import { nativeParser, portableParser } from '../../server/syntax/markdown-parser.ts';
import { readMarkdown } from '../../server/syntax/markdown.ts';
import { markdownAround } from '../../server/syntax/prose.ts';
import { Skill } from '../../server/syntax/skill.ts';
import { spanHolding } from '../../server/syntax/span.ts';
import { fileFromText } from '../../server/syntax/text-file.ts';
import { skill } from '../support/world.ts';

const PREFIXES = ['', '', '', '', '', '', ' ', '  ', '   ', '    ', '\t', '- ', '1. ', '> ', '  - '];
const LINES = [
  ['', '', '', '', 'text', '# Title', '---', '<example>', '<!-- a -->', '<!--', '-->', '<?x'],
  ['```', '```', '```sh', '````', '````md', '~~~', '~~~ a', '``` `', 'a ``` b'],
  ['a `b` c', 'a `b', '[a](b.md)', '![a](<b c.md> "t")', '[é `x`](#😀)'],
].flat();
const line = fc
  .tuple(fc.constantFrom(...PREFIXES), fc.constantFrom(...LINES))
  .map((parts) => parts.join(''))
  // After a four-space block, remark alone reads an empty list item as text.
  .filter((each) => !/^\s*(?:-|1\.) $/.test(each));
// Random lines seldom make a well-formed fence, which is what the scan is certain of.
const fence = fc
  .tuple(fc.constantFrom('', '', '  ', '   ', '    '), fc.array(line, { maxLength: 3 }))
  .map(([indent, inner]) => ['```js', ...inner, '```'].map((each) => indent + each).join('\n'));
const bodies = fc
  .tuple(fc.array(fc.oneof(line, line, fence, fc.constant('')), { maxLength: 10, size: 'max' }), fc.boolean())
  .map(([lines, isCrlf]) => lines.join('\n').replaceAll('\n', isCrlf ? '\r\n' : '\n'));

function pageWith(body: string) {
  const parsed = new Skill(fileFromText('/skills/demo/SKILL.md', skill('demo', body)));
  return {
    file: parsed.file,
    start: parsed.header.bodyStart,
    skill: parsed,
    markdown: () => parsed.markdown,
  };
}

const holds = (numRuns: number, check: (body: string) => void) =>
  fc.assert(fc.property(bodies, check), { seed: 4, numRuns });

/** What the parser says of one character. Parsers differ in whether a block keeps the blanks at its end. */
function kindsAt({ code, links, comments }, offset: number) {
  const found = spanHolding(code, offset);
  const link = links.find(({ start, end }) => start <= offset && offset < end);
  return `${found?.kind} ${found?.start} ${found?.isClosed} ${link?.url} ${!!spanHolding(comments, offset)}`;
}

const marksOf = (text: string, start = 0) =>
  [...text.matchAll(/[^\s>]/g)].map(({ index }) => index).filter((index) => index >= start);

test('satteri and remark find the same code, links and headings', () => {
  const parsers = [nativeParser(), portableParser()];
  holds(400, (body) => {
    const [native, portable] = parsers.map((parser) => {
      const markdown = readMarkdown(body, 0, parser);
      return [
        ...marksOf(body).map((at) => kindsAt(markdown, at)),
        ...markdown.headings.map(({ title }) => title.replace(/\s+/g, ' ')),
      ];
    });
    expect(native).toEqual(portable);
  });
});

test('the blocks around an offset read as they do in the whole page', () => {
  holds(1000, (body) => {
    const page = pageWith(body);
    const marks = marksOf(page.file.text, page.start);
    expect(marks.map((at) => kindsAt(markdownAround(page, at), at))).toEqual(
      marks.map((at) => kindsAt(page.markdown(), at)),
    );
  });
});

test('what the scan skips as a fence is a fence to the parser', () => {
  holds(1000, (body) => {
    const { code } = readMarkdown(body);
    for (const { start, end } of scanFences(body, 0).blocks.filter(({ kind }) => kind === 'fence'))
      expect(spanHolding(code, body.slice(0, end).trimEnd().length - 1)).toMatchObject({
        start: start + body.slice(start).search(/\S/),
        isClosed: true,
      });
  });
});

test('the fence rules find the same fault with and without the scan', () => {
  holds(1000, (body) => {
    const page = pageWith(body);

    const [gated, ungated] = [
      fenceFaultOf(page),
      firstFault(page.file.text, firstWordOf(page), page.markdown()),
    ];
    expect([gated?.kind, gated?.fence.start]).toEqual([ungated?.kind, ungated?.fence.start]);
  });
});
