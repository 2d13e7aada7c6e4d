import path from 'node:path';
import { FIELDS } from '../../../syntax/fields.ts';
import { FALSE_WORDS } from '../../../syntax/metadata.ts';
import type { Skill } from '../../../syntax/skill.ts';
import { lineAround, textOf } from '../../../syntax/span.ts';
import { entryOf, isNull, stringOf, type YamlEntry, type YamlNode } from '../../../syntax/yaml.ts';
import { audienceOf, hostsDo, hostsRejecting, severityFor, soDropped } from '../../hosts/audience.ts';
import { isDate, isTrue, typeOf } from '../../hosts/fields.ts';
import type { Finding, Rule } from '../../rule.ts';
import { exampleFields, fixOrOffer, hasFields, markOf, quotingFix } from '../header/entries.ts';

const WANTED = {
  string: 'text',
  boolean: '`true` or `false`',
  words: 'text or a list of texts',
  list: 'a list of texts',
  map: 'a map',
} as const;

type Type = keyof typeof WANTED;

export const fieldType: Rule = {
  id: 'field-type',
  level: 'error',
  summary: 'A field has a type that an agent cannot use.',
  explanation:
    'YAML reads `[file]` as a list, `2048` as a number and `"true"` as text. Copilot CLI drops a skill with a list for `argument-hint` or text for a switch, opencode one with a number for a name, and Codex one whose `metadata` is no map.\n\nPut text in quotes, and write switches as a bare `true` or `false`. A type that no agent minds is not reported.',
  bad: exampleFields('argument-hint: [version]'),
  good: exampleFields('argument-hint: "[version]"'),
  *skill(skill, snapshot) {
    for (const field of hasFields(skill) ? skill.header.entries : []) {
      const entry = (field.key === 'metadata' && entryOf(field.value, 'short-description')) || field;
      const { key, value } = entry;
      const type = entry === field ? FIELDS.get(key)?.type : 'string';
      if (!type || fits(value, type) || isReportedElsewhere(entry, type)) continue;
      const hosts = hostsRejecting(snapshot, skill, key, 'type');
      const isIgnoredByPi =
        key === 'disable-model-invocation' && !skill.metadata.modelInvocable && !isTrue(value);
      const ignoring = isIgnoredByPi ? audienceOf(snapshot, skill).filter((id) => id === 'pi') : [];
      const ours = outcomeHere(skill, entry, type);
      if (hosts.length + ignoring.length === 0 && !ours) continue;
      const first = hosts.length > 0 ? soDropped(hosts) : ours ? `, so ${ours}.` : '.';
      const second =
        ignoring.length > 0 ? ` ${hostsDo(ignoring, 'let', 'the model invoke it all the same')}.` : '';
      yield {
        span: markOf(skill, entry),
        message: `\`${key}\` ${describe(value, type)}${first}${second}`,
        hosts: [...hosts, ...ignoring],
        severity: ours || !isNull(value) ? 'error' : severityFor(snapshot, hosts),
        ...(mend(skill, entry, type) ?? { help: `Write it as ${WANTED[type]}.` }),
      };
    }
  },
};

/** What a word means as a switch, if it is one that people use for that. */
export function flagOf(node: YamlNode): boolean | undefined {
  const word = node.kind === 'scalar' ? String(node.value).toLowerCase() : '';
  if (FALSE_WORDS.includes(word) || (word === '0' && stringOf(node) === undefined)) return false;
  return ['true', 'yes', 'on', '1'].includes(word) ? true : undefined;
}

function fits(node: YamlNode, type: Type): boolean {
  if (type === 'map') return node.kind === 'map';
  if (type === 'boolean') return node.kind === 'scalar' && typeof node.value === 'boolean';
  if (node.kind === 'list')
    return type !== 'string' && node.items.every((item) => stringOf(item) !== undefined);
  return type !== 'list' && stringOf(node) !== undefined && !isDate(node);
}

function isReportedElsewhere({ key, value }: YamlEntry, type: Type): boolean {
  if (isNull(value)) return key === 'name' || key === 'description';
  return key === 'context' || (type === 'boolean' && value.kind === 'scalar' && flagOf(value) === undefined);
}

function describe(node: YamlNode, type: Type): string {
  if (isNull(node)) return 'is empty';
  if (node.kind === 'list' && (type === 'words' || type === 'list'))
    return 'has an item that YAML does not read as text';
  return `is ${stringOf(node) === undefined || isDate(node) ? typeOf(node) : 'text'} to YAML, not ${WANTED[type]}`;
}

/** What skillwright does with a value that it cannot use. */
function outcomeHere({ metadata }: Skill, { key, value }: YamlEntry, type: Type): string | undefined {
  if (key === 'ptc-primitives')
    return metadata.primitives === 'malformed' ? 'skillwright does not load the skill' : undefined;
  if (isNull(value) || key === 'argument-hint' || FIELDS.get(key)?.hosts.includes('claude') !== true)
    return undefined;
  const isUnusable = type === 'map' || value.kind === 'map' || (value.kind === 'list' && type !== 'words');
  return isUnusable ? 'it does not take effect' : undefined;
}

function mend(skill: Skill, { key, keySpan, value }: YamlEntry, type: Type): Partial<Finding> | undefined {
  const { text } = skill;
  const { span } = value;
  if (isNull(value)) {
    const line = lineAround(text, keySpan.start);
    const isAlone = textOf(text, line).trim() === `${key}:`;
    const edits = [{ span: { start: line.start, end: text.indexOf('\n', line.end) + 1 }, text: '' }];
    return isAlone ? { fix: { title: `Remove the empty \`${key}\``, edits } } : undefined;
  }
  if (markOf(skill, { key, keySpan, value }) !== span || value.tag || value.anchor) return undefined;
  const flag = type === 'boolean' ? flagOf(value) : undefined;
  if (flag !== undefined)
    return { fix: { title: `Write \`${flag}\``, edits: [{ span, text: String(flag) }] } };
  if (type !== 'string') return undefined;
  // A name that becomes valid replaces the folder's, and `[opus]` may be a list of one.
  const isSafe =
    key === 'name' ? textOf(text, span) === path.basename(skill.folder) : /description|hint/.test(key);
  return fixOrOffer(skill, quotingFix(skill, span), isSafe);
}
