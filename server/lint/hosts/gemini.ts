import type { Skill } from '../../syntax/skill.ts';
import { FILE_START } from '../../syntax/span.ts';
import type { YamlEntry } from '../../syntax/yaml.ts';
import { JS_YAML_4 } from './dialects.ts';
import { isDate, missing, stringAt, valueOf } from './fields.ts';
import type { Fields, Host } from './host.ts';
import { isObjection, lenientText, NO_HEADER, readFields, utf16Of } from './parsers.ts';

const HEADER = /^\uFEFF?---[ \t]*\r?\n(.*?\n)---[ \t]*(?:\r?\n|$)/s;
const KEYS = ['name', 'description'];

export const gemini: Host = {
  id: 'gemini',
  version: '0.72.0',
  evidence: 'observed',
  roots: ['.agents/skills', '.gemini/skills', '~/.agents/skills', '~/.gemini/skills'],
  ownRoots: /\.gemini/,
  search: { maxDepth: 1, skips: ['hidden', 'node_modules'] },
  keeps: 'first-root',

  open(skill) {
    const yaml = HEADER.exec(decode(skill))?.[1];
    if (yaml === undefined) return NO_HEADER;
    const fields = readFields(skill, yaml, JS_YAML_4);
    if (isObjection(fields)) return fields.isUncertain ? fields : scanLines(yaml);
    const isText = (key: string): boolean => {
      const node = valueOf(fields, key);
      return node !== undefined && stringAt(fields, key) !== undefined && !isDate(node);
    };
    return KEYS.every(isText) ? fields : scanLines(yaml);
  },

  objections: (fields) => KEYS.filter((key) => !valueOf(fields, key)).map(missing),

  identify: (fields) => ({
    name: (stringAt(fields, 'name') ?? '').replace(/["*/:<>?\\|]/g, '-'),
    description: stringAt(fields, 'description'),
  }),
};

function decode(skill: Skill): string {
  const { fault } = skill.file;
  if (fault?.kind !== 'encoding' || !utf16Of(fault.bytes)) return lenientText(skill);
  return new TextDecoder(utf16Of(fault.bytes)).decode(fault.bytes);
}

/** Where YAML gives no two strings, the last line that starts with each key counts, at any depth and in any case. */
function scanLines(yaml: string): Fields {
  const values = new Map<string, string[]>();
  let description: { indent: number; parts: string[] } | undefined;
  for (const line of yaml.split(/\r?\n/)) {
    const [, lead = '', word = '', rest = ''] = /^([ \t]*)(?:([\w-]+)[ \t]*:)?(.*)/s.exec(line) ?? [];
    const key = word.toLowerCase();
    if (KEYS.includes(key)) {
      const isBlock = key === 'description' && /^[>|][-+]?$/.test(rest.trim());
      const parts = isBlock ? [] : [rest.trim()];
      values.set(key, parts);
      description = key === 'description' ? { indent: lead.length, parts } : undefined;
    } else if (description) {
      const isOver = word ? lead.length <= description.indent : rest === '' || rest.startsWith('#');
      if (isOver) description = undefined;
      else description.parts.push(line.trim());
    }
  }
  const entries = Array.from(values, ([key, parts]): YamlEntry => {
    const joined = parts.filter((part) => part !== '').join(' ');
    const value = joined.replace(/^(["'])(.*)\1$/s, '$2');
    return { key, keySpan: FILE_START, value: { kind: 'scalar', style: 'quoted', span: FILE_START, value } };
  });
  return { text: '', root: { kind: 'map', span: FILE_START, entries } };
}
