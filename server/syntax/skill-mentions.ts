import { memoizeLast } from './memo.ts';
import { matchesInProse, settingAt, type Prose } from './prose.ts';
import { lineAround, spanAt, type Span } from './span.ts';

/** A word in prose that is written the way a skill is named. Whether such a skill exists is for the catalog to say. */
export interface SkillMention {
  /** As written, with any `plugin:` prefix. */
  readonly name: string;
  /** The name alone: no sigil, backticks or emphasis. */
  readonly span: Span;
  readonly form:
    | 'dollar' // $name
    | 'slash' // /name
    | 'at' // @name
    | 'called' // the `name` skill, the skill **name**, Skill(name)
    | 'worded' // the two-word skill, with no markup
    | 'listed' // an item under "Related skills"
    | 'qualified' // plugin:name
    | 'code'; // any other `name`
  /** The same object for all the items of one list. */
  readonly list?: { readonly heading: string };
}

const WORD = '[a-z0-9][a-z0-9-]{0,63}';
const NAME = `(?:${WORD}:)?${WORD}`;
const ENDS = String.raw`(?<!-)(?![\w/=-]|[.:]\w)`;
const OPEN = '(?:\\*\\*`?|`)[$/@]?';
const CLOSE = '(?:`?\\*\\*|`)';

// Each pattern starts with something rare and looks back from there, which is far quicker than trying every word.
const AFTER_SIGIL = new RegExp(
  String.raw`[$/@](?<=(?:^|[\s\`(*"]).)(?<!!\$|\]\(.)(?=\d*[a-z])(${NAME})${ENDS}`,
  'g',
);
const QUALIFIED = new RegExp(String.raw`:(?=[a-z])(?<=(?:^|[\s\`(*"])(${WORD}):)(${WORD})${ENDS}`, 'g');
const IN_CODE = new RegExp(`\`(${NAME})(?=\`)`, 'g');
const SKILL_WORD = /[Ss]kill(s?)\b/g;
const NAME_BEFORE = new RegExp(
  String.raw`(?<=(?:${OPEN}(${NAME})(${CLOSE})|\s(${WORD}-[a-z0-9]{1,30}))(\s{1,12}(?:sub-)?))[Ss]kill(?![\w-])`,
  'y',
);
const NAME_AFTER = new RegExp(
  String.raw`(?<![\w/-])([Ss]kill(?::|\*\*:|:\*\*)? ${OPEN})(${NAME})${CLOSE}`,
  'y',
);
const TOOL_CALL = new RegExp(
  String.raw`(?<![\w.-])(Skill\((?:(?:skill|name)[:=] ?)?["']?|skill: ["'])(${NAME})["'),]`,
  'y',
);
const LIST_HEADING = /^(?:#{1,6} .{0,80}|\*\*[^*]{1,60}\*\*:?|[A-Z][\w ]{0,40}:)[ \t]*$/;
const RELATES =
  /\b(?:related|other|companion|complementary|sibling|see also|required|recommended|relevant|similar|dependent|prerequisite)\b.*\bskills\b/i;
const LIST_ITEM = new RegExp(
  String.raw`^((?:[-*+|]|\d+\.) +(?:\[?${OPEN}|\[|@|(?=${NAME} *(?:$|[-–—:(|] ?(?![a-z0-9])))))(${NAME})(?=[\`*\]]|:? |:?$)`,
);

/** The names that the wording marks as skills, in document order. Nothing is parsed: see `isInProse`. */
export const namedSkills: (prose: Prose) => readonly SkillMention[] = memoizeLast(findNamedSkills);

function findNamedSkills(prose: Prose): SkillMention[] {
  const mentions = new Map<number, SkillMention>();
  const add = (
    form: SkillMention['form'],
    name: string,
    start: number,
    list?: SkillMention['list'],
  ): void => {
    if (!mentions.has(start)) mentions.set(start, { name, span: spanAt(start, name.length), form, list });
  };
  const { text } = prose.file;
  let lineEnd = -1;
  for (const { index, 1: plural } of matchesInProse(prose, SKILL_WORD)) {
    if (!plural) addNamesBeside(text, index, add);
    else if (index > lineEnd) {
      const line = lineAround(text, index);
      lineEnd = line.end;
      addListedNames(text, line, add);
    }
  }
  for (const { index, 0: whole, 1: name = '' } of matchesInProse(prose, AFTER_SIGIL))
    add(whole[0] === '$' ? 'dollar' : whole[0] === '/' ? 'slash' : 'at', name, index + 1);
  for (const { index, 0: rest, 1: prefix = '' } of matchesInProse(prose, QUALIFIED))
    add('qualified', prefix + rest, index - prefix.length);
  return [...mentions.values()].sort((a, b) => a.span.start - b.span.start);
}

/** `namedSkills`, and every other code span that could be a skill's name. */
export function possibleSkills(prose: Prose): SkillMention[] {
  const mentions = [...namedSkills(prose)];
  const taken = new Set(mentions.map(({ span }) => span.start));
  for (const { index, 1: name = '' } of matchesInProse(prose, IN_CODE))
    if (!taken.has(index + 1)) mentions.push({ name, span: spanAt(index + 1, name.length), form: 'code' });
  return mentions.sort((a, b) => a.span.start - b.span.start);
}

/** Without any `plugin:` prefix. */
export function rawNameOf(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** Asks the parser whether a mention stands outside fences and comments. */
export function isInProse(prose: Prose, { span, form }: SkillMention): boolean {
  const setting = settingAt(prose, span.start);
  return setting === 'code' || (setting === 'text' && form !== 'code');
}

type Add = (form: SkillMention['form'], name: string, start: number, list?: SkillMention['list']) => void;

function addNamesBeside(text: string, offset: number, add: Add): void {
  NAME_BEFORE.lastIndex = NAME_AFTER.lastIndex = TOOL_CALL.lastIndex = offset;
  const before = NAME_BEFORE.exec(text);
  if (before) {
    const [, marked, closer = '', plain = '', gap = ''] = before;
    const name = marked ?? plain;
    add(marked ? 'called' : 'worded', name, offset - gap.length - closer.length - name.length);
  }
  const after = before?.[1] ? null : (NAME_AFTER.exec(text) ?? TOOL_CALL.exec(text));
  if (after) add('called', after[2] as string, offset + (after[1] as string).length);
}

function addListedNames(text: string, headingLine: Span, add: Add): void {
  const heading = text.slice(headingLine.start, headingLine.end);
  if (!LIST_HEADING.test(heading) || !RELATES.test(heading)) return;
  const list = { heading };
  let hasItems = false;
  for (
    let start = text.indexOf('\n', headingLine.end) + 1;
    start > 0;
    start = text.indexOf('\n', start) + 1
  ) {
    const line = text.slice(start, lineAround(text, start).end);
    const isEnd = LIST_HEADING.test(line) ? hasItems || line[0] === '#' || RELATES.test(line) : false;
    if (isEnd || line.startsWith('---')) return;
    const item = LIST_ITEM.exec(line);
    if (!item || !/[a-z]/.test(item[2] as string)) continue;
    hasItems = true;
    add('listed', item[2] as string, start + (item[1] as string).length, list);
  }
}
