import { LIMITS } from '../../../shared/limits.ts';
import type { Skill } from '../../syntax/skill.ts';
import { spanAt, textOf } from '../../syntax/span.ts';
import { repairYaml, type OneLineValue } from '../../syntax/yaml-repair.ts';
import { isNull, parseYaml, type YamlDocument, type YamlNode } from '../../syntax/yaml.ts';
import type { Fields, Objection } from './host.ts';

/** Where an agent's YAML library departs from YAML 1.2. */
export interface Dialect {
  /** A quoted or bracketed value may go on in the first column. */
  readonly allowsUnindented?: true;
  /** Tabs at the start of a line count for nothing. */
  readonly skipsTabs?: true;
  readonly rejectsControls?: true;
  readonly rejectsUnknownTags?: true;
  /** The keys that may not be repeated. Default: all. */
  readonly uniqueKeys?: readonly string[];
}

export const CONTROL_CHARACTER = /[^\P{Cc}\t\n\r\u0085]/u;

const SPREAD_VALUE = /^ *[\w-]+:[ \t]+(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|\[[^[\]]*\]|\{[^{}]*\})/gms;
const KNOWN_TAG = /^(?:!|tag:yaml\.org,2002:(?:str|int|float|bool|null|seq|map|binary|timestamp|set))$/;

export const NO_HEADER: Objection = {
  cause: 'fence',
  reason: 'the file does not start with a header between `---` lines',
};

export function isObjection(result: object): result is Objection {
  return 'cause' in result;
}

/** The text as a lenient UTF-8 reader sees it, without a byte order mark. */
export function lenientText({ file }: Skill): string {
  return file.fault?.kind === 'encoding' ? new TextDecoder().decode(file.fault.bytes) : file.text;
}

/** The encoding that a file's byte order mark announces. */
export function utf16Of(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : undefined;
}

/** Parses the YAML that an agent has cut from a skill, if need be with quotes around some values. */
export function readFields(
  skill: Skill,
  yaml: string,
  dialect: Dialect,
  needsQuotes?: (value: OneLineValue) => boolean,
): Fields | Objection {
  if (yaml.length > LIMITS.headerBytes) return beyondLimit('the header is larger than 64 KiB');
  if (dialect.rejectsControls && CONTROL_CHARACTER.test(yaml))
    return { cause: 'yaml', reason: 'the header holds a control character' };
  const { header } = skill;
  const isShared =
    !needsQuotes && header.strict.errors.length === 0 && yaml === textOf(skill.text, header.span);
  if (isShared) return accept(skill.text, header.strict, dialect);

  const parse = (text: string): Fields | Objection => {
    const span = spanAt(0, text.length);
    return accept(text, needsQuotes ? repairYaml(text, span, needsQuotes) : parseYaml(text, span), dialect);
  };
  const asWritten = parse(yaml);
  if (!isObjection(asWritten)) return asWritten;
  let tolerated = dialect.skipsTabs ? yaml.replace(/^( *)\t+/gm, '$1') : yaml;
  if (dialect.allowsUnindented) tolerated = tolerated.replace(SPREAD_VALUE, indentRest);
  return tolerated === yaml ? asWritten : parse(tolerated);
}

export function beyondLimit(what: string): Objection {
  return { cause: 'file', reason: `${what}, which is past what skillwright reads`, isUncertain: true };
}

/** The first node with a tag that YAML does not define. */
export function unknownTagIn(root: YamlNode): YamlNode | undefined {
  // A set, as aliases repeat nodes. It grows while it is read.
  const nodes = new Set([root]);
  for (const node of nodes) {
    if (node.tag && !KNOWN_TAG.test(node.tag)) return node;
    if (node.kind === 'list') for (const item of node.items) nodes.add(item);
    if (node.kind === 'map') for (const { value } of node.entries) nodes.add(value);
  }
  return undefined;
}

function indentRest(pair: string): string {
  return pair.replaceAll('\n', `\n${' '.repeat(pair.search(/\S/) + 1)}`);
}

function accept(
  text: string,
  { root, errors, duplicateKeys }: YamlDocument,
  dialect: Dialect,
): Fields | Objection {
  if (errors[0]?.code === 'LIMIT') return beyondLimit(errors[0].message.replace('The', 'the'));
  if (errors.length > 0) return { cause: 'yaml', reason: 'the header is not valid YAML' };
  const { uniqueKeys } = dialect;
  const isTopLevel = (entry: object): boolean =>
    root.kind === 'map' && root.entries.some((top) => top === entry);
  const { key } =
    duplicateKeys.find(({ first }) => !uniqueKeys || (uniqueKeys.includes(first.key) && isTopLevel(first)))
      ?.first ?? {};
  if (key !== undefined) return { cause: 'duplicate-key', key, reason: `\`${key}\` is given twice` };
  const tag = dialect.rejectsUnknownTags && unknownTagIn(root)?.tag;
  if (tag) return { cause: 'yaml', reason: `\`${tag}\` is read as an unknown YAML tag` };
  if (root.kind !== 'map' && !isNull(root))
    return { cause: 'yaml', reason: 'the header has no `key: value` lines' };
  return { text, root };
}
