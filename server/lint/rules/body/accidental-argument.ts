import { listHosts, type HostId } from '../../../../shared/hosts.ts';
import { memoize } from '../../../syntax/memo.ts';
import { markdownAround } from '../../../syntax/prose.ts';
import { spanAt, spanHolding, textOf, type Span } from '../../../syntax/span.ts';
import type { TextFile } from '../../../syntax/text-file.ts';
import { audienceOf } from '../../hosts/audience.ts';
import { exampleSkill, type Page, type Rule } from '../../rule.ts';
import { andMore, laterPlaces } from './places.ts';

const SUBSTITUTING_HOSTS: readonly HostId[] = ['opencode', 'copilot', 'claude'];
const PLACEHOLDER = /\$(?:\d(?!\w)(?<!\\..)|ARGUMENTS(?=\w)(?<!\\.{10}))/g;

export const accidentalArgument: Rule = {
  id: 'accidental-argument',
  level: 'warning',
  summary: 'A price, awk field or SQL parameter is read as an argument placeholder.',
  explanation:
    "Claude Code, Copilot CLI and opencode replace `$0` to `$9` with the words that follow the skill's name, in fences as in prose. `$0.75` reaches the model as `.75` or `report.75`, and `awk '{print $1}'` as another program.\n\nWrite `USD 0.75`, `${1}` in a shell script or `$(1)` in awk, or move the example to a bundled file, which is never substituted. A backslash before the `$` works in Claude Code.\n\nA `$1` that reads as a real placeholder is left alone. The rule reports once for a file.",
  bad: { 'skills/billing/SKILL.md': exampleSkill('billing', 'A letter costs $0.75.') },
  good: { 'skills/billing/SKILL.md': exampleSkill('billing', 'A letter costs USD 0.75.') },
  *body(page, snapshot) {
    const { file, skill } = page;
    if (!file.text.includes('$')) return;
    const spans = [...file.text.matchAll(PLACEHOLDER)]
      .map((match) => spanAt(match.index, match[0].length))
      .filter((span) => span.start >= page.start && isLiteral(page, span));
    const [span] = spans;
    if (!span) return;
    const hosts = audienceOf(snapshot, skill).filter((host) => SUBSTITUTING_HOSTS.includes(host));
    if (hosts.length === 0) return;
    const written = /^\$\w+(?:[.,]\d+)*/.exec(file.text.slice(span.start, span.start + 30))?.[0];
    const edits = spans.map(({ start }) => ({ span: spanAt(start, 0), text: '\\' }));
    const part = written === textOf(file.text, span) ? '' : `the \`${textOf(file.text, span)}\` of `;
    yield {
      span,
      message: `${listHosts(hosts)} will put an argument in place of ${part}\`${written}\`${andMore(spans)}.`,
      help: 'Reword it, move it to a bundled file, or write `\\$` for Claude Code.',
      hosts,
      related: laterPlaces(file, spans),
      offers: [{ title: 'Escape with a backslash', changes: [{ kind: 'edit', file, edits }] }],
    };
  },
};

const GOES_ON_AS_PRICE =
  /^(?:[.,]\d|[-–]\$?\d|\+|\/(?:mo|month|y|yr|year|user|seat|day|h|hr|hour|GB|\d)\w*\b| (?:per|each|apiece|paid|spent|fee|a month|a day|a year|USD|million|billion)\b)/;
const IS_ABOUT_MONEY =
  /\$\d[\d,.]*\d|\$\d[KkMB]\b|\b(?:costs?|prices?|pricing|spen[dt]|sav(?:es|ings)|pays?|budget|fees?|revenue|worth|free)\W[^$]{0,30}$|\b(?:for every|just|exactly) $/i;
const IS_AWK_OR_SQL =
  /\b[gm]?awk\b[^']*'[^']*$|\bprintf? $|\b(?:WHERE|VALUES|SET|LIMIT|OFFSET|AND|OR)\b.{0,120}[=<>(,T] ?$/;
/** A spreadsheet's `$B$6`, a script's own path, and the group of a regular expression. */
const IS_OTHER_SYNTAX =
  /\$[A-Z]{1,2}$|\b(?:dirname|basename|realpath|readlink -f) "?$|\bs\/.*\(.*\/[^/]*$|\.replace(?:All)?\(\/.*\(|\bperl -\w+ '[^']*$/;
const IS_SCRIPT = /^#!|^\s*(?:function +[\w-]+|[\w-]+ *\(\)) *\{|^\s*(?:local +)?\w+="?\$\d/m;

const placeholdersIn = memoize(({ text }: TextFile) => new Set(text.match(PLACEHOLDER)));

/** Nobody uses a fifth argument and no fourth. */
function skipsAnArgument(file: TextFile, { start }: Span): boolean {
  const digit = Number(file.text[start + 1]);
  return digit > 2 && !placeholdersIn(file).has(`$${digit - 1}`);
}

function isLiteral(page: Page, span: Span): boolean {
  const { text } = page.file;
  if (span.end - span.start > 2) return true;
  const before =
    text
      .slice(Math.max(0, span.start - 160), span.start)
      .split('\n')
      .at(-1) ?? '';
  if (GOES_ON_AS_PRICE.test(text.slice(span.end, span.end + 12)) || IS_AWK_OR_SQL.test(before)) return true;
  if (IS_OTHER_SYNTAX.test(before)) return true;
  if (page.skill.metadata.declaresArguments) return false;
  if (skipsAnArgument(page.file, span)) return true;
  const after = text.slice(span.end, span.end + 80).split('\n', 1)[0];
  if (IS_ABOUT_MONEY.test(before) || /\$\d[\d,.]*\d|^\W*(?:back-?ref|capture)/.test(after ?? '')) return true;
  const code = spanHolding(markdownAround(page, span.start).code, span.start);
  if (code?.kind !== 'fence' || code.info.startsWith('!')) return false;
  // `gh issue view $1` in a fence is how a real placeholder is most often used.
  const isCommands = /^(?:(?:ba|z)?sh|shell|console|text|markdown|md|)$/.test(code.info);
  return !isCommands || IS_SCRIPT.test(text.slice(Math.max(code.start, span.start - 2000), span.end));
}
