import { stringOf } from '../../syntax/yaml.ts';
import { JS_YAML_3 } from './dialects.ts';
import { isDate, missing, stringAt, valueOf, wrongType } from './fields.ts';
import type { Host } from './host.ts';
import { isObjection, lenientText, NO_HEADER, readFields } from './parsers.ts';

/** Any word may follow the first fence and names the header's language. The second may be missing. */
const HEADER = /^---(?!-)([^\n]*)\n(.*?)(?:(?<=\n)---|$)/s;
const COLON_VALUE = /^([A-Za-z_]\w*)[ \t]*:[ \t]*(?![\s"'])(?=.*:)(.*)/gm;

/** Numbers of YAML 1.1, such as `1_000` and `12:30`. */
const OLD_NUMBER = /^[-+]?(?:0b[01_]+|[1-9][\d_]*(?::[0-5]?\d)*)$/;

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
    if (yaml === undefined || !/^(?:[ \t]*(?:ya?ml|json))?[ \t\r]*$/i.test(language)) return NO_HEADER;
    const fields = readFields(skill, yaml, JS_YAML_3);
    const triesAgain = !skill.file.hasByteOrderMark && /^---\r?\n.*?\n---/s.test(text);
    if (!isObjection(fields) || !triesAgain) return fields;
    // The second try makes a block of each value with a colon, so the lines below it join in.
    return readFields(
      skill,
      yaml.replace(COLON_VALUE, (_, key, value) => `${key}: |-\n  ${value.trim()}`),
      JS_YAML_3,
    );
  },

  *objections(fields) {
    if (!valueOf(fields, 'name')) yield missing('name');
    for (const key of ['name', 'description']) {
      const node = valueOf(fields, key);
      const isOldNumber =
        node?.kind === 'scalar' && node.style === 'plain' && !node.tag && OLD_NUMBER.test(String(node.value));
      if (isOldNumber) yield { cause: 'type', key, reason: `\`${key}\` is a number, not text` };
      else if (node && (stringOf(node) === undefined || isDate(node))) yield wrongType(key, node, 'text');
    }
  },

  identify(fields) {
    const description = stringAt(fields, 'description');
    const hiddenBecause = description === undefined ? 'it has no `description`' : undefined;
    return { name: stringAt(fields, 'name') ?? '', description, hiddenBecause };
  },
};
