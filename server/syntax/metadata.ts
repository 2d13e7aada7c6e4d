import { LIMITS } from '../../shared/limits.ts';
import { fieldOf, type Header } from './header.ts';
import { textOf } from './span.ts';
import { readToolRules, type ToolRuleEntry } from './tool-rules.ts';
import { isNull, stringOf, type YamlNode } from './yaml.ts';

/** What the header means, with defaults filled in. */
export interface Metadata {
  /** The `name` field, where it is a valid name. */
  readonly name?: string;
  readonly displayName?: string;
  readonly description: string;
  readonly argumentHint?: string;
  readonly argumentNames: readonly string[];
  /** Whether `arguments` or `argument-hint` is given. Without either, a bare `$1` may be a price or awk. */
  readonly declaresArguments: boolean;
  readonly userInvocable: boolean;
  readonly modelInvocable: boolean;
  readonly allowedTools: readonly ToolRuleEntry[];
  /** `ptc-primitives`. A malformed restriction must not read as none, so it stops the skill from loading. */
  readonly primitives: readonly string[] | 'unrestricted' | 'malformed';
  readonly model?: string;
  readonly effort?: string;
  readonly context: 'inline' | 'fork';
  readonly agent?: string;
  readonly paths: readonly string[];
  readonly hooks?: YamlNode;
  readonly license?: string;
  readonly compatibility?: string;
}

export const FALSE_WORDS: readonly string[] = ['false', 'no', 'off', 'nil'];

export function isValidName(name: string): boolean {
  return name.length <= LIMITS.nameLength && /^[a-z0-9-]+$/.test(name);
}

export function readMetadata(text: string, header: Header): Metadata {
  const field = (key: string): YamlNode | undefined => fieldOf(header, key)?.value;
  const given = (key: string): YamlNode | undefined => {
    const node = field(key);
    return node && !isNull(node) ? node : undefined;
  };
  const name = stringOf(field('name'));
  const hint = given('argument-hint');
  const context = stringsOf(field('context'));
  const effort = given('effort');
  return {
    name: name !== undefined && isValidName(name) ? name : undefined,
    displayName: stringOf(field('display-name')),
    description: stringOf(field('description'))?.trim() || firstParagraph(text, header.bodyStart),
    // An unquoted `[file]` is a list to YAML, and still the hint that its author typed.
    argumentHint: hint && (stringOf(hint) ?? textOf(text, hint.span)),
    argumentNames: readArgumentNames(field('arguments')),
    declaresArguments: hint !== undefined || given('arguments') !== undefined,
    userInvocable: readFlag(given('user-invocable')) ?? true,
    modelInvocable: !readFlag(given('disable-model-invocation')),
    allowedTools: readToolRules(text, field('allowed-tools')),
    primitives: readPrimitives(field('ptc-primitives')),
    model: stringOf(field('model')),
    effort: effort?.kind === 'scalar' ? String(effort.value) : undefined,
    context: context.length === 1 && context[0] === 'fork' ? 'fork' : 'inline',
    agent: stringOf(field('agent')),
    paths: stringsOf(field('paths')),
    hooks: given('hooks'),
    license: stringOf(field('license')),
    compatibility: stringOf(field('compatibility')),
  };
}

/** The body's first run of non-blank lines, without heading marks. */
export function firstParagraph(text: string, bodyStart: number): string {
  const body = text.slice(bodyStart).trimStart();
  const end = body.search(/\n[ \t]*\r?\n/);
  const paragraph = end < 0 ? body : body.slice(0, end);
  return paragraph
    .replace(/^[#\s]+/, '')
    .replaceAll('\r\n', '\n')
    .trim();
}

function readFlag(node: YamlNode | undefined): boolean | undefined {
  if (node?.kind !== 'scalar') return node && true;
  return typeof node.value === 'string'
    ? !FALSE_WORDS.includes(node.value.toLowerCase())
    : Boolean(node.value);
}

/** The strings of a list, or the one string. */
function stringsOf(node: YamlNode | undefined): string[] {
  const items = node?.kind === 'list' ? node.items : [node];
  return items.flatMap((item) => stringOf(item) ?? []);
}

function readArgumentNames(node: YamlNode | undefined): string[] {
  const names = stringOf(node)?.split(/\s+/) ?? stringsOf(node);
  return names.filter((name) => !/^\d*$/.test(name));
}

function readPrimitives(node: YamlNode | undefined): Metadata['primitives'] {
  if (node === undefined) return 'unrestricted';
  if (isNull(node)) return [];
  const names = stringsOf(node);
  return node.kind === 'list' && names.length === node.items.length ? names : 'malformed';
}
