import { listHosts } from '../../../../shared/hosts.ts';
import { FIELDS } from '../../../syntax/fields.ts';
import { fieldOf } from '../../../syntax/header.ts';
import type { Skill } from '../../../syntax/skill.ts';
import { lineAround, spanAt, type TextEdit } from '../../../syntax/span.ts';
import type { YamlEntry } from '../../../syntax/yaml.ts';
import { audienceOf, hostsRejecting, soDropped } from '../../hosts/audience.ts';
import type { Rule } from '../../rule.ts';
import { exampleFields, fixOrOffer, hasFields } from '../header/entries.ts';

/** Keys that can mean nothing else. `model`, `context` or `agent` may well be the author's own metadata. */
const KEYS = new Set([
  'description',
  'argument-hint',
  'allowed-tools',
  'disallowed-tools',
  'user-invocable',
  'disable-model-invocation',
  'when_to_use',
  'ptc-primitives',
]);

export const misplacedKey: Rule = {
  id: 'misplaced-key',
  level: 'warning',
  summary: 'A key that agents read at the top level stands under `metadata`.',
  explanation:
    'Agents do not look for their keys under `metadata`, so the setting has no effect there.\n\nMove it to the top level of the header.',
  bad: exampleFields('metadata:', '  argument-hint: "[version]"'),
  good: exampleFields('argument-hint: "[version]"'),
  *skill(skill, snapshot) {
    for (const entry of misplacedEntries(skill)) {
      const { key } = entry;
      const dropping = hostsRejecting(snapshot, skill, key, 'missing');
      const hosts = audienceOf(snapshot, skill).filter((id) => FIELDS.get(key)?.hosts.includes(id));
      const outcome =
        dropping.length > 0
          ? soDropped(dropping)
          : `, so it has no effect in ${listHosts(hosts) || 'skillwright'}.`;
      const edits = moveToTop(skill, entry);
      yield {
        span: entry.keySpan,
        message: `\`${key}\` is under \`metadata\`, where no agent looks for it${outcome}`,
        help: 'Move it to the top level of the header.',
        ...(dropping.length > 0 ? { severity: 'error', hosts: dropping } : { hosts }),
        ...(edits && fixOrOffer(skill, { title: 'Move it to the top level', edits }, false)),
      };
    }
  },
};

/** Whether a key is absent because it is misplaced. */
export function isMisplaced(skill: Skill, key: string): boolean {
  return misplacedEntries(skill).some((entry) => entry.key === key);
}

function misplacedEntries(skill: Skill): YamlEntry[] {
  const metadata = hasFields(skill) ? fieldOf(skill.header, 'metadata')?.value : undefined;
  return metadata?.kind === 'map'
    ? metadata.entries.filter(({ key }) => KEYS.has(key) && !fieldOf(skill.header, key))
    : [];
}

function moveToTop({ text, header }: Skill, { keySpan, value }: YamlEntry): TextEdit[] | undefined {
  const { start } = lineAround(text, keySpan.start);
  const indent = text.slice(start, keySpan.start);
  const metadata = fieldOf(header, 'metadata');
  if (!metadata || !/^ +$/.test(indent) || text[metadata.value.span.start] === '{') return undefined;
  const end = text.indexOf('\n', Math.max(value.span.end - 1, keySpan.end)) + 1;
  const lines = text.slice(start, end).replace(new RegExp(`^${indent}`, 'gm'), '');
  const above = lineAround(text, metadata.keySpan.start).start;
  const isOnly = metadata.value.kind === 'map' && metadata.value.entries.length === 1;
  if (isOnly) return [{ span: { start: above, end }, text: lines }];
  return [
    { span: spanAt(above, 0), text: lines },
    { span: { start, end }, text: '' },
  ];
}
