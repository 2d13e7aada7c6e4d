import { formatCount } from '../../../../shared/count.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { markdownParser, mayUsePortableParser } from '../../../syntax/markdown-parser.ts';
import { mayParseSlowly } from '../../../syntax/markdown.ts';
import { FILE_START, lineAround, spanAt } from '../../../syntax/span.ts';
import type { Rule } from '../../rule.ts';
import { exampleFields } from '../header/entries.ts';

const SKIPPED = 'so skillwright neither checks nor loads this skill.';
const HELP = 'Move the bulk into files beside the skill, and name them in its body.';

const LEVELS = LIMITS.nestingDepth / 2;

/** Only a line that starts with this many indents and markers can be nested past the limit. */
const DEEP_LINE = new RegExp(
  String.raw`(?: ?>|[-*+][ \t]|\d+[.)][ \t]| {2}|\t| (?=[-*+\d])){${LEVELS}}`,
  'y',
);
const MARKER_CHARACTERS = '-*+>.) \t0123456789';

function mayNestTooDeep(text: string): boolean {
  // Every such start holds one of these places, so the rest of the text is not read.
  for (let at = 0; at < text.length; at += LEVELS) {
    if (!MARKER_CHARACTERS.includes(text[at] as string)) continue;
    let start = at;
    while (start > at - LEVELS && MARKER_CHARACTERS.includes(text[start - 1] ?? '\n')) start--;
    DEEP_LINE.lastIndex = start;
    if ((text[start - 1] ?? '\n') === '\n' && DEEP_LINE.test(text)) return true;
  }
  return false;
}

export const limitExceeded: Rule = {
  id: 'limit-exceeded',
  level: 'error',
  summary: 'The file is too large or nests too deeply to be read.',
  explanation:
    'skillwright reads a SKILL.md of up to 1 MiB, a header of up to 64 KiB, YAML and Markdown up to 100 levels deep, and aliases that expand to at most 100,000 values. Where its native Markdown parser is not installed, a page gets 2 seconds. Past one of these it stops at once, and goes on with the other skills.\n\nMove bulky data into files beside the skill.',
  bad: exampleFields(`data: ${'['.repeat(101)}${']'.repeat(101)}`),
  good: exampleFields('data: [[1, 2], [3, 4]]'),
  *skill(skill) {
    const { file, header, text } = skill;
    const [error] = header.loaded.errors;
    if (file.fault?.kind === 'too-large') {
      const message = `The file has ${formatCount(file.fault.size)} bytes and the limit is 1 MiB, ${SKIPPED}`;
      yield { span: FILE_START, message, help: HELP };
    } else if (header.state === 'too-large') {
      yield {
        span: header.opener,
        message: `The header is larger than the limit of 64 KiB, ${SKIPPED}`,
        help: HELP,
      };
    } else if (header.state === 'closed' && error?.code === 'LIMIT') {
      const end = Math.min(error.span.end, lineAround(text, error.span.start).end);
      yield { span: { start: error.span.start, end }, message: `${error.message}, ${SKIPPED}` };
    }
  },
  *page({ file: { text }, start, markdown }) {
    const tooDeep = mayNestTooDeep(text) && markdown().tooDeep;
    if (tooDeep) {
      const message = `Quotes and lists nest more than ${LIMITS.nestingDepth} levels deep here, so skillwright cannot read this page.`;
      yield { span: spanAt(tooDeep.start, 1), message };
    } else if (
      mayUsePortableParser() &&
      mayParseSlowly(text, start) &&
      markdownParser().name === 'remark' &&
      markdown().isTooSlow
    ) {
      yield {
        span: lineAround(text, start),
        message:
          'Without its native Markdown parser, skillwright cannot read this page within the limit of 2 seconds.',
        help: 'Split it, or put its bulky data in a code fence.',
      };
    }
  },
};
