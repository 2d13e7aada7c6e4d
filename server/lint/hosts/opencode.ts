import { stringOf } from '../../syntax/yaml.ts';
import { isDate, missing, stringAt, valueOf, wrongType } from './fields.ts';
import type { Host } from './host.ts';
import { isObjection, lenientText, NO_HEADER, readFields, type Dialect } from './parsers.ts';

/** Any word may follow the first fence and names the header's language. The second may be missing. */
const HEADER = /^---(?!-)([^\n]*)\n(.*?)(?:(?<=\n)---|$)/s;
const COLON_VALUE = /^([A-Za-z_]\w*)[ \t]*:[ \t]*(?![\s"'])(?=.*:)(.*)/gm;

const DIALECT: Dialect = {
  allowsUnindented: true,
  skipsTabs: true,
  rejectsControls: true,
  rejectsUnknownTags: true,
};

/** The first line of a header that opencode runs as code. */
export const SCRIPT_FENCE = /^---[ \t]*(?:js|javascript)[ \t]*(?=\r?\n)/i;

export const opencode: Host = {
  id: 'opencode',
  version: '1.19.5',
  evidence: 'observed',
  roots: [
    ...['', '~/'].flatMap((base) =>
      ['.opencode/skills', '.opencode/skill', '.claude/skills', '.agents/skills'].map((root) => base + root),
    ),
    '~/.config/opencode/skills',
  ],
  ownRoots: /opencode/,
  search: { maxDepth: Infinity, skips: [] },
  keeps: 'any',

  open(skill) {
    const text = lenientText(skill);
    if (SCRIPT_FENCE.test(text))
      return { cause: 'fence', reason: 'it runs the header as JavaScript', isUncertain: true };
    const [, language = '', yaml] = HEADER.exec(text) ?? [];
    if (yaml === undefined || !/^(?:ya?ml|json)?$/i.test(language.trim())) return NO_HEADER;
    const fields = readFields(skill, yaml, DIALECT);
    const triesAgain = !skill.file.hasByteOrderMark && /^---\r?\n.*?\n---/s.test(text);
    if (!isObjection(fields) || !triesAgain) return fields;
    // The second try makes a block of each value with a colon, so the lines below it join in.
    return readFields(
      skill,
      yaml.replace(COLON_VALUE, (_, key, value) => `${key}: |-\n  ${value.trim()}`),
      DIALECT,
    );
  },

  *objections(fields) {
    if (!valueOf(fields, 'name')) yield missing('name');
    for (const key of ['name', 'description']) {
      const node = valueOf(fields, key);
      if (node && (stringOf(node) === undefined || isDate(node))) yield wrongType(key, node, 'text');
    }
  },

  identify(fields) {
    const description = stringAt(fields, 'description');
    const hiddenBecause = description === undefined ? 'it has no `description`' : undefined;
    return { name: stringAt(fields, 'name') ?? '', description, hiddenBecause };
  },
};
