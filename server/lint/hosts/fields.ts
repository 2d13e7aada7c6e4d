import { formatCount } from '../../../shared/count.ts';
import { textOf } from '../../syntax/span.ts';
import { entryOf, isNull, stringOf, type YamlNode } from '../../syntax/yaml.ts';
import type { Fields, Objection } from './host.ts';

export function valueOf({ root }: Fields, key: string): YamlNode | undefined {
  return entryOf(root, key)?.value;
}

export function stringAt(fields: Fields, key: string): string | undefined {
  return stringOf(valueOf(fields, key));
}

/** Any scalar but null, a number or boolean as it was typed. */
export function scalarAt(fields: Fields, key: string): string | undefined {
  const node = valueOf(fields, key);
  if (node?.kind !== 'scalar' || isNull(node)) return undefined;
  return stringOf(node) ?? textOf(fields.text, node.span);
}

export function isTrue(node: YamlNode | undefined): boolean {
  return node?.kind === 'scalar' && node.value === true;
}

/** Whether a YAML 1.1 parser takes this for a date. */
export function isDate(node: YamlNode): boolean {
  const date = /^\d{4}-(?:\d\d-\d\d|\d\d?-\d\d?(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d[\d.: Z+-]*)$/;
  return node.kind === 'scalar' && node.style === 'plain' && date.test(String(node.value));
}

/** `a list`, `a number`, `empty`. */
export function typeOf(node: YamlNode): string {
  if (node.kind !== 'scalar') return `a ${node.kind}`;
  if (isDate(node)) return 'a date';
  return node.value === null ? 'empty' : `a ${typeof node.value}`;
}

export function missing(key: string): Objection {
  return { cause: 'missing', key, reason: `the header has no \`${key}\`` };
}

export function empty(key: string): Objection {
  return { cause: 'missing', key, reason: `\`${key}\` is empty` };
}

export function wrongType(key: string, node: YamlNode, wanted: string): Objection {
  return { cause: 'type', key, reason: `\`${key}\` is ${typeOf(node)}, not ${wanted}` };
}

export function tooLong(key: string, length: number, limit: number): Objection {
  const [actual, allowed] = [length, limit].map(formatCount);
  return { cause: 'value', key, reason: `\`${key}\` has ${actual} characters, and the limit is ${allowed}` };
}
