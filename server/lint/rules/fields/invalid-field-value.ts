import { nearestName } from '../../../catalog/nearest-name.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { FIELDS } from '../../../syntax/fields.ts';
import type { Skill } from '../../../syntax/skill.ts';
import { isNull, stringOf, type YamlEntry } from '../../../syntax/yaml.ts';
import { hostsRejecting, soDropped } from '../../hosts/audience.ts';
import { offerToReplace, type Finding, type Rule } from '../../rule.ts';
import { exampleFields, hasFields, markOf } from '../header/entries.ts';
import { headerHookFindings } from '../running/hook-invalid.ts';
import { flagOf } from './field-type.ts';

const CLOSED_SETS: ReadonlyMap<string, string> = new Map([
  ['context', 'the skill runs in the main conversation'],
  ['effort', 'the default effort applies'],
  ['shell', 'the default shell runs the injections'],
]);

/** Levels that some models have beyond those that completion offers. */
const MORE_EFFORTS = /^(?:none|minimal|auto|inherit|ultra|\d+)$/;

export const invalidFieldValue: Rule = {
  id: 'invalid-field-value',
  level: 'error',
  summary: 'A field has a value outside its fixed set, or a malformed tool rule.',
  explanation:
    '`context`, `effort`, `shell` and the switches take a few fixed words, in lower case. Any other is ignored without a word, as is a tool rule with an open parenthesis.\n\nUse one of the values that the message lists. Names of models, agents and tools are never judged here.',
  bad: exampleFields('context: Fork'),
  good: exampleFields('context: fork'),
  *skill(skill, snapshot) {
    for (const entry of hasFields(skill) ? skill.header.entries : []) {
      if (isNull(entry.value)) continue;
      if (CLOSED_SETS.has(entry.key)) yield* outsideSet(skill, entry);
      else if (FIELDS.get(entry.key)?.type === 'boolean') yield* unknownFlag(skill, entry, snapshot);
      else if (entry.key === 'allowed-tools') yield* unbalancedRules(skill);
      else if (entry.key === 'hooks' && entry.value.kind === 'map')
        yield* headerHookFindings(skill.file, entry.value);
    }
  },
};

export function isInvalidContext({ metadata }: Skill, { value }: YamlEntry): boolean {
  return metadata.context !== 'fork' && !isNull(value) && stringOf(value) !== 'inline';
}

function* outsideSet(skill: Skill, entry: YamlEntry): Generator<Finding> {
  const { key, value } = entry;
  const values = FIELDS.get(key)?.values ?? [];
  const word = value.kind === 'scalar' ? String(value.value) : '';
  const isValid =
    values.includes(word) || value.kind !== 'scalar' || (key === 'effort' && MORE_EFFORTS.test(word));
  if (key === 'context' ? !isInvalidContext(skill, entry) : isValid) return;
  const span = markOf(skill, entry);
  const meant = nearestName(word, values) ?? values.find((each) => word.toLowerCase().startsWith(each));
  yield {
    span,
    message: `\`${key}\` must be ${alternatives(values)}. This value is ignored, so ${CLOSED_SETS.get(key)}.`,
    // Far from every value, it may be the author's own use of the key.
    severity: meant ? 'error' : 'warning',
    hosts: ['claude'],
    offers:
      meant && span === value.span ? [offerToReplace(`Change to \`${meant}\``, skill.file, span, meant)] : [],
  };
}

function* unknownFlag(skill: Skill, entry: YamlEntry, snapshot: Snapshot): Generator<Finding> {
  if (entry.value.kind !== 'scalar' || flagOf(entry.value) !== undefined) return;
  const hosts = hostsRejecting(snapshot, skill, entry.key);
  const span = markOf(skill, entry);
  yield {
    span,
    message: `\`${entry.key}\` is neither \`true\` nor \`false\`${hosts.length > 0 ? soDropped(hosts) : ', so agents differ on what it means.'}`,
    severity: hosts.length > 0 ? 'error' : 'warning',
    hosts,
    offers:
      span === entry.value.span
        ? ['true', 'false'].map((flag) => offerToReplace(`Change to \`${flag}\``, skill.file, span, flag))
        : [],
  };
}

function* unbalancedRules({ metadata }: Skill): Generator<Finding> {
  const open = metadata.allowedTools.find(
    ({ rule, text }) => !rule && text.split('(').length !== text.split(')').length,
  );
  if (!open) return;
  yield {
    span: open.span,
    message: 'The parentheses of this tool rule do not pair up, so it allows nothing.',
    help: 'Write `Tool(specifier)`. Inside `[…]`, put a rule that holds a comma in quotes.',
    hosts: ['claude'],
  };
}

function alternatives(values: readonly string[]): string {
  const marked = values.map((value) => `\`${value}\``);
  return `${marked.slice(0, -1).join(', ')} or ${marked.at(-1)}`;
}
