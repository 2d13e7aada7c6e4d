import { LIMITS } from '../../../shared/limits.ts';
import type { Skill } from '../../syntax/skill.ts';
import { isNull, stringOf, type YamlNode } from '../../syntax/yaml.ts';
import { LIBYAML } from './dialects.ts';
import { isTrue, stringAt, tooLong, valueOf, wrongType } from './fields.ts';
import type { Fields, Host } from './host.ts';
import { lenientText, NO_HEADER, readFields } from './parsers.ts';

const HEADER = /^---[^\S\n]*\n(.*?)(?<=\n)---[^\S\n]*(?:\n|$)/s;
const NAME = /^[A-Za-z0-9][\w.: -]*$/;
const FULL_ENTRY_CHARACTERS = 15_000;
const NAME_CHARACTERS = 7400;
const ENTRY_MARKUP =
  '<skill>\n  <name></name>\n  <description></description>\n  <location>project</location>\n</skill>\n';

const isText = (node: YamlNode): boolean => stringOf(node) !== undefined;
const isFlag = (node: YamlNode): boolean => node.kind === 'scalar' && typeof node.value === 'boolean';
const isWords = (node: YamlNode): boolean => (node.kind === 'list' ? node.items.every(isText) : isText(node));

const TYPES: readonly (readonly [key: string, wanted: string, fits: (node: YamlNode) => boolean])[] = [
  ['name', 'text', isText],
  ['description', 'text', isText],
  ['argument-hint', 'text', (node) => isText(node) || isNull(node)],
  ['allowed-tools', 'text or a list of texts', isWords],
  ['disable-model-invocation', '`true` or `false`', isFlag],
  ['user-invocable', '`true` or `false`', isFlag],
];

export const copilot: Host = {
  id: 'copilot',
  version: '1.0.102',
  evidence: 'observed',
  roots: ['.github/skills', '.agents/skills', '.claude/skills', '~/.copilot/skills', '~/.agents/skills'],
  ownRoots: /\.github|\.copilot/,
  search: { maxDepth: Infinity, skips: ['hidden', 'inner-skills'] },
  keeps: 'first',
  budget: {
    summary: 'Copilot CLI lists about 15,000 characters of descriptions in name order, then names only.',
    fit(entries) {
      let [full, names] = [0, 0];
      return entries.map(({ name, description }) => {
        full += ENTRY_MARKUP.length + name.length + description.length;
        if (full <= FULL_ENTRY_CHARACTERS) return 'whole';
        names += name.length + 2;
        return names <= NAME_CHARACTERS ? 'name-only' : 'left-out';
      });
    },
  },

  open(skill) {
    const yaml = HEADER.exec(lenientText(skill))?.[1];
    return yaml === undefined ? NO_HEADER : readFields(skill, yaml, LIBYAML);
  },

  *objections(fields, folder) {
    for (const [key, wanted, fits] of TYPES) {
      const node = valueOf(fields, key);
      if (node && !fits(node)) yield wrongType(key, node, wanted);
    }
    const name = valueOf(fields, 'name') ? stringAt(fields, 'name')?.trim() : folder;
    if (name !== undefined && name.length > LIMITS.nameLength)
      yield tooLong('name', name.length, LIMITS.nameLength);
    else if (name !== undefined && !NAME.test(name)) {
      const reason =
        '`name` must start with an ASCII letter or digit, and hold only those, blanks and `-_.:`';
      yield { cause: 'value', key: 'name', reason };
    }
    const length = descriptionLengthOf(fields);
    if (length > LIMITS.descriptionLength) yield tooLong('description', length, LIMITS.descriptionLength);
  },

  identify: (fields, { folder, skill }) => ({
    name: (stringAt(fields, 'name') ?? folder).trim().replace(/ +/g, '-'),
    description: stringAt(fields, 'description')?.trim() ?? openingText(skill),
    hiddenBecause: isTrue(valueOf(fields, 'disable-model-invocation'))
      ? 'of `disable-model-invocation`'
      : undefined,
  }),
};

/** In UTF-16 units. Only a block that ends the header loses its final line end. */
export function descriptionLengthOf(fields: Fields): number {
  const text = stringAt(fields, 'description') ?? '';
  const last = fields.root.kind === 'map' ? fields.root.entries.at(-1) : undefined;
  const isFinalBlock =
    last?.key === 'description' && last.value.kind === 'scalar' && last.value.style === 'block';
  return (isFinalBlock ? text.trimEnd() : text).length;
}

/** The first three lines that are neither blank nor headings. */
function openingText(skill: Skill): string {
  const lines = lenientText(skill).replace(HEADER, '').split('\n');
  const prose = lines.map((line) => line.trim()).filter((line) => line !== '' && !line.startsWith('#'));
  return prose.slice(0, 3).join(' ').slice(0, LIMITS.descriptionLength);
}
