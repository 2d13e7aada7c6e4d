import path from 'node:path';
import { isValidName } from '../../../syntax/metadata.ts';
import type { Skill } from '../../../syntax/skill.ts';
import {
  FILE_START,
  lineAround,
  lineEndOf,
  spanAt,
  textOf,
  type Span,
  type TextEdit,
} from '../../../syntax/span.ts';
import { SCRIPT_FENCE } from '../../hosts/opencode.ts';
import type { Rule } from '../../rule.ts';
import { isMisencoded } from '../loading/file-encoding.ts';
import { EXAMPLE_DESCRIPTION, EXAMPLE_PATH, exampleFields, fixOrOffer, hasFields } from './entries.ts';
import { brokenHeader } from './outcome.ts';

interface Diagnosis {
  readonly span: Span;
  readonly fault: string;
  readonly title: string;
  readonly edits: readonly TextEdit[];
  readonly isSafe: boolean;
}

/** What people type for `---`, and what word processors make of it. */
const NEAR_OPENER = /^[\s\u200B-\u200D\u2060]*(?:[-–—]{2,}|[–—])[ \t]*(?:ya?ml)?[ \t]*(?=\r?\n\s*[\w-]+:)/i;
const NEAR_CLOSER = /^[ \t]*(?:[-–—]{2,}|[–—]|\.\.\.)[ \t]*(?=\r?$)|^---(?=[^-\r\n])/m;
const LATER_HEADER =
  /^---[ \t]*\r?\n(?=(?:[\w-]+:.*\r?\n){0,20}(?:name|description):)[^]*?\n---[ \t]*(?:\r?\n|$)/m;

/** Files that a tool has mangled, which their authors do not see as lacking a header. */
const HEADERLESS: readonly (readonly [RegExp, string])[] = [
  [/^\s*$/, 'The file is empty'],
  [
    /^[\w./-]{1,300}\.md\s*$/,
    'The file holds only a path, as a symbolic link does that Git checked out as text',
  ],
  [/^version https:\/\/git-lfs/, 'The file is a Git LFS pointer, without its content'],
  [/^---(?:\\r)?\\n/, 'The line breaks are written as `\\n`'],
  [/^--- +[\w-]+:/, 'The header is on one line with its `---`'],
  [/^\\---/, 'A backslash stands before the `---` of the header'],
  [/^\+\+\+\s/, 'The header is TOML, not YAML between `---` lines'],
];

export const frontmatterMissing: Rule = {
  id: 'frontmatter-missing',
  level: 'error',
  summary: 'The file does not start with a header between two `---` lines.',
  explanation:
    'Agents read the header only where `---` is the very first line, and a second `---` line closes it. A blank line, a title or a comment above it is enough for them to drop the skill.\n\nMove the header to the top, and close it.',
  bad: {
    [EXAMPLE_PATH]: `# Release\n\n---\nname: release\n${EXAMPLE_DESCRIPTION}\n---\n\nWrite the notes.\n`,
  },
  good: exampleFields(),
  *skill(skill, snapshot) {
    const { state, opener } = skill.header;
    const body = swallowedBody(skill);
    if (body !== undefined) {
      const edits = [{ span: spanAt(body, 0), text: `---${lineEndOf(skill.text)}` }];
      const fault = 'The header is not closed before the body, and runs on to a `---` further down';
      const remedy = fixOrOffer(skill, { title: 'Close the header', edits }, false);
      yield { span: opener, ...brokenHeader(snapshot, skill, fault), ...remedy };
      return;
    }
    if (skill.file.fault || ((state === 'closed' || state === 'too-large') && opener.start === 0)) return;
    if (SCRIPT_FENCE.test(skill.text) || isMisencoded(skill.text)) return;
    const diagnosis =
      state === 'absent' ? absent(skill) : state === 'unclosed' ? unclosed(skill) : late(skill);
    const { span, fault, isSafe } = diagnosis;
    yield { span, ...brokenHeader(snapshot, skill, fault), ...fixOrOffer(skill, diagnosis, isSafe) };
  },
};

/** A blank line and a title, and later a line that can be no YAML. */
const TITLE_AND_PROSE = /(?<=\n)\r?\n#{1,6} \S[^]{0,2000}?\n(?![\s#-]|["']?[\w.-]+["']? ?:|$)/;

/** Where the body starts, if a rule in it was taken for the end of the header. */
export function swallowedBody(skill: Skill): number | undefined {
  const { state, span } = skill.header;
  if (state !== 'closed' || hasFields(skill)) return undefined;
  const title = TITLE_AND_PROSE.exec(textOf(skill.text, span));
  return title ? span.start + title.index : undefined;
}

function late({ header: { opener } }: Skill): Diagnosis {
  const span = spanAt(0, opener.start);
  const fault = 'A blank line stands above the header';
  return { span, fault, title: 'Remove the blank lines', edits: [{ span, text: '' }], isSafe: true };
}

function unclosed({ text, header }: Skill): Diagnosis {
  const lineEnd = lineEndOf(text);
  const near = NEAR_CLOSER.exec(textOf(text, header.span));
  if (near) {
    const span = spanAt(header.span.start + near.index, near[0].length);
    const isGlued = span.end < lineAround(text, span.start).end;
    const edits = [{ span, text: isGlued ? `---${lineEnd}` : '---' }];
    const fault = 'The header is never closed: this line must be exactly `---`';
    // With indented lines after it, it may be a rule inside a value.
    const isSafe = !/^[ \t].*\r?\n[ \t]+\S/.test(text.slice(span.start, header.span.end));
    return { span, fault, title: 'Write `---` on a line of its own', edits, isSafe };
  }
  const closer = `${text[header.span.end - 1] === '\n' ? '' : lineEnd}---${lineEnd}`;
  const edits = [{ span: spanAt(header.span.end, 0), text: closer }];
  const fault = 'The header is never closed by a second `---` line';
  return { span: header.opener, fault, title: 'Close the header', edits, isSafe: false };
}

function absent({ text, folder }: Skill): Diagnosis {
  const lineEnd = lineEndOf(text);
  const span = lineAround(text, 0);
  const near = NEAR_OPENER.exec(text)?.[0];
  if (near !== undefined) {
    const edits = [{ span: spanAt(0, near.length), text: '---' }];
    const fault = 'The first line must be exactly `---`, and is not';
    return { span: spanAt(0, near.length), fault, title: 'Write `---`', edits, isSafe: true };
  }
  if (/^(?:name|description):/.test(text)) {
    const edits = [{ span: FILE_START, text: `---${lineEnd}` }];
    return { span, fault: 'No `---` line opens the header', title: 'Open the header', edits, isSafe: false };
  }
  // Further down, it is more likely an example.
  const later = LATER_HEADER.exec(text.slice(0, 8192));
  const above = text.slice(0, later?.index ?? 0);
  if (later && above.split('\n').length <= 20 && !/\n *(?:```|~~~)/.test(above)) {
    const moved = later[0].endsWith('\n') ? later[0] : later[0] + lineEnd;
    const [wrapper, last] = [
      /^(`{3,}).*\r?\n$/.exec(above)?.[1],
      lineAround(text, text.trimEnd().length - 1),
    ];
    if (wrapper && textOf(text, last).trim() === wrapper) {
      const edits = [spanAt(0, above.length), { start: last.start, end: text.length }].map((each) => ({
        span: each,
        text: '',
      }));
      return {
        span,
        fault: 'The whole file is wrapped in a code fence',
        title: 'Remove the fence',
        edits,
        isSafe: false,
      };
    }
    const what = /^\s*#/.test(above) ? 'A title' : /^\s*<!--/.test(above) ? 'A comment' : 'Text';
    const edits = [{ span: spanAt(0, above.length + later[0].length), text: moved + above }];
    return {
      span,
      fault: `${what} stands above the header`,
      title: 'Move the header to the top',
      edits,
      isSafe: false,
    };
  }
  const name = path.basename(folder);
  const header = ['---', `name: ${isValidName(name) ? name : ''}`, 'description: ', '---', '', ''].join(
    lineEnd,
  );
  const fault =
    HEADERLESS.find(([shape]) => shape.test(text))?.[1] ?? 'The file has no header between `---` lines';
  return { span, fault, title: 'Add a header', edits: [{ span: FILE_START, text: header }], isSafe: false };
}
