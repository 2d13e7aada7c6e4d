import type { Snapshot } from '../../../catalog/snapshot.ts';
import { FIELDS } from '../../../syntax/fields.ts';
import type { Skill } from '../../../syntax/skill.ts';
import { lineAround, spanAt, textOf, type Span } from '../../../syntax/span.ts';
import { quoteYaml, type OneLineValue } from '../../../syntax/yaml-repair.ts';
import { stringOf } from '../../../syntax/yaml.ts';
import { audienceOf, hostsDropping, severityFor, soDropped } from '../../hosts/audience.ts';
import { REFUSED, unknownTagIn } from '../../hosts/dialects.ts';
import type { Finding, Rule } from '../../rule.ts';
import { exampleHeader, fixOrOffer, hasFields, isLoose, quotingFix } from './entries.ts';
import { swallowedBody } from './frontmatter-missing.ts';
import { brokenHeader } from './outcome.ts';
import { slipIn, whyQuotesAreNeeded } from './yaml-slips.ts';

const ENTRY = /[^]+?(?:\n(?=[\w-]+[ \t]*[:：])|$)/g;
const MAY_BE_MISREAD = /[&!\u2028\u2029]|---|\n[\t:]|\\u|[^\P{Cc}\t\n\r]/u;

export const yamlSyntax: Rule = {
  id: 'yaml-syntax',
  level: 'error',
  summary: 'The header is not valid YAML.',
  explanation:
    'Some agents repair a broken header and others drop the skill, mostly without a word. So a skill can work for its author and be missing for everyone else. The usual cause is a colon and a space in an unquoted description.\n\nPut the value in quotes. The fix does so wherever the text has only one reading.',
  bad: exampleHeader('name: release', 'description: Writes release notes. Use when: a version is tagged.'),
  good: exampleHeader('name: release', 'description: "Writes release notes. Use when: a version is tagged."'),
  *skill(skill, snapshot) {
    if (swallowedBody(skill) !== undefined) return;
    const { state, loaded, repairs, span } = skill.header;
    if (state !== 'closed' || isLoose(skill) || loaded.errors[0]?.code === 'LIMIT') return;
    for (const repair of repairs) {
      const outcome = brokenHeader(snapshot, skill, whyQuotesAreNeeded(repair.text), 'yaml');
      const severity = outcome.hosts.length > 0 ? 'error' : 'warning';
      yield { span: repair.span, ...outcome, severity, ...mendRepair(skill, repair) };
    }
    if (!hasFields(skill)) yield* slips(skill, snapshot);
    else if (MAY_BE_MISREAD.test(textOf(skill.text, span))) yield* misreadings(skill, snapshot);
  },
};

/** In a field that takes a list, `[*.ts]` is more likely one with an unquoted item than a text. */
function mendRepair(skill: Skill, { key, text, span }: OneLineValue): Pick<Finding, 'fix' | 'offers'> {
  const items = /^\[([^[\]"']*)\]$/.exec(text)?.[1]?.split(/,(?![^({]*[)}])/);
  if (!items || FIELDS.get(key)?.type === 'string') return { fix: quotingFix(skill, span) };
  const list = items
    .map((item) => item.trim())
    .filter((item) => item !== '')
    .map(quoteYaml)
    .join(', ');
  return fixOrOffer(skill, { title: 'Put each item in quotes', edits: [{ span, text: `[${list}]` }] }, false);
}

/** Each entry is parsed alone: after its first error, a parser blames lines that are sound. */
function slips(skill: Skill, snapshot: Snapshot): Finding[] {
  const { span: whole, loaded } = skill.header;
  const header = textOf(skill.text, whole);
  const conflict = /^<{7} .*/m.exec(header);
  if (conflict) {
    const outcome = brokenHeader(snapshot, skill, 'The header holds an unresolved merge conflict', 'yaml');
    return [{ span: lineAround(skill.text, whole.start + conflict.index), ...outcome }];
  }
  const findings: Finding[] = [];
  for (const { 0: entry, index } of header.matchAll(ENTRY)) {
    const slip = slipIn(entry, header);
    if (!slip) continue;
    const place = ({ start, end }: Span): Span => spanAt(whole.start + index + start, end - start);
    const edits = slip.change?.edits.map(({ span, text }) => ({ span: place(span), text })) ?? [];
    findings.push({
      span: place(slip.span),
      ...brokenHeader(snapshot, skill, slip.fault, 'yaml', 'missing'),
      help: slip.help,
      ...(slip.change && fixOrOffer(skill, { title: slip.change.title, edits }, slip.isSafe ?? false)),
    });
  }
  if (findings.length > 0) return findings;
  const { span = whole, message = 'It has no `key: value` lines' } = loaded.errors[0] ?? {};
  const fault = `The header is not valid YAML (${message})`;
  return [{ span: lineAround(skill.text, span.start), ...brokenHeader(snapshot, skill, fault, 'yaml') }];
}

/** YAML that parses, but not as its author meant it or not in every agent. */
function* misreadings(skill: Skill, snapshot: Snapshot): Generator<Finding> {
  const { text, header } = skill;
  const yaml = textOf(text, header.span);
  const dropped = (span: Span, fault: string, help: string): Finding[] => {
    const hosts = hostsDropping(snapshot, skill, 'yaml');
    return hosts.length > 0 ? [{ span, message: fault + soDropped(hosts), help, hosts }] : [];
  };

  const eaten = header.entries.filter(({ key, keySpan, value }) => {
    const isProse = FIELDS.get(key)?.type === 'string' && value.kind === 'scalar' && value.style === 'plain';
    const isMarked = value.anchor ? !yaml.includes(`*${value.anchor}`) : value.tag?.startsWith('!');
    return isProse && isMarked && keySpan.end < value.span.start && stringOf(value) !== undefined;
  });
  for (const { keySpan, value } of eaten) {
    const span = { start: keySpan.end + text.slice(keySpan.end).search(/[&!]/), end: value.span.end };
    const word = text.slice(span.start, value.span.start).trim();
    const message = `YAML takes \`${word}\` for ${value.anchor ? 'an anchor' : 'a tag'}, so agents leave it out of the value`;
    const hosts = hostsDropping(snapshot, skill, 'yaml');
    const isOneLine = !textOf(text, span).includes('\n');
    yield {
      span,
      message: message + soDropped(hosts).replace('so', 'and'),
      fix: isOneLine ? quotingFix(skill, span) : undefined,
    };
  }

  const tagged = unknownTagIn(header.loaded.root);
  if (tagged && !eaten.some(({ value }) => value === tagged)) {
    const fault = `\`${tagged.tag}\` is read as an unknown YAML tag`;
    for (const finding of dropped(lineAround(text, tagged.span.start), fault, 'Put the value in quotes.'))
      yield { ...finding, severity: severityFor(snapshot, finding.hosts ?? []) };
  }
  for (const { pattern, fault, help } of REFUSED) {
    const { index, 0: found } = pattern.exec(yaml) ?? {};
    const findings =
      index === undefined ? [] : dropped(spanAt(header.span.start + index, found?.length ?? 0), fault, help);
    yield* findings;
    if (findings.length > 0) break;
  }

  const fence = /(?<=^[ \t]+)---(?=[ \t]*\r?$)/m.exec(yaml);
  if (fence && audienceOf(snapshot, skill).includes('codex')) {
    yield {
      span: spanAt(header.span.start + fence.index, 3),
      message:
        'Codex ends the header at this line, indented or not, and reads nothing of the header below it.',
      help: 'Remove the line, or write it as `***`.',
      hosts: ['codex'],
      severity: severityFor(snapshot, ['codex']),
    };
  }
}
