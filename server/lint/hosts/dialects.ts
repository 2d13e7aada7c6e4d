import type { YamlNode } from '../../syntax/yaml.ts';

/** Where an agent's YAML library departs from YAML 1.2. */
export interface Dialect {
  /** What it takes for a line end besides LF and CRLF. */
  readonly lineBreaks?: RegExp;
  /** Text that it refuses, although YAML allows it or our parser lets it pass. */
  readonly refuses?: readonly RegExp[];
  /** Each turns an error that it overlooks into the YAML that it sees. */
  readonly overlooks?: readonly ((yaml: string) => string)[];
  readonly rejectsUnknownTags?: true;
  /** The keys that may not be repeated, with dots between levels. Default: all. */
  readonly uniqueKeys?: readonly string[];
}

const CONTROL = /[^\P{Cc}\t\n\r\u0085]/u;
const EMPTY_KEY = /^ *:(?=\s|$)/m;
const IDLE_TAB = /^\t(?=[ \t]*(?:#|$))/m;
const HALF_EMOJI = /\\u[dD][89abAB]\w\w(?<=^[\w-]+: +"[^"]*)/m;
const OTHER_LINE_BREAK = /[\u0085\u2028\u2029]/;

/** What our parser lets pass and some agent's does not. */
export const REFUSED = [
  { pattern: CONTROL, fault: 'YAML does not allow this control character', help: 'Delete it.' },
  { pattern: EMPTY_KEY, fault: 'This value has no key', help: 'Write a key before the colon.' },
  { pattern: IDLE_TAB, fault: 'This line starts with a tab', help: 'Delete the tab.' },
  { pattern: HALF_EMOJI, fault: 'This escape is half a character', help: 'Write the character itself.' },
  {
    pattern: OTHER_LINE_BREAK,
    fault: 'This invisible character ends the line',
    help: 'Write a space instead.',
  },
];

const QUOTED = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'`;
const SPREAD_VALUE = new RegExp(
  String.raw`^ *[\w-]+:[ \t]+(?:${QUOTED}|[[{][^]{0,4000}?[\]}](?=\s*\n *[\w-]+:|\s*(?![^])))`,
  'gm',
);
const GLUED_COMMENT = new RegExp(String.raw`^( *[\w-]+:[ \t]+(?:${QUOTED}))#`, 'gm');
const KEY_AFTER_VALUE = new RegExp(
  String.raw`^([\w-]+:[ \t]+(?:${QUOTED}|\[[^\]\n]*\]|\{[^}\n]*\}))[ \t]+(?=\w[^:\n]*:\s)`,
  'gm',
);

/** A quoted or bracketed value may go on in the first column. */
const unindented = (yaml: string): string =>
  yaml.replace(SPREAD_VALUE, (pair) => pair.replaceAll('\n', `\n${' '.repeat(pair.search(/\S/) + 1)}`));
const gluedComment = (yaml: string): string => yaml.replace(GLUED_COMMENT, '$1 #');
/** Tabs at the start of a line count for nothing. */
const leadingTabs = (yaml: string): string => yaml.replace(/^( *)\t+/gm, '$1');
/** In `a: [b] c: d`, `c` is a second key. */
const keyAfterValue = (yaml: string): string => yaml.replace(KEY_AFTER_VALUE, '$1\n');

/** libyaml, as Codex and Copilot CLI behave. */
export const LIBYAML: Dialect = {
  lineBreaks: /\r(?!\n)|[\u0085\u2028\u2029]/g,
  refuses: [CONTROL, EMPTY_KEY, IDLE_TAB, HALF_EMOJI],
  overlooks: [unindented, gluedComment],
};

/** js-yaml 4, as Gemini CLI behaves. */
export const JS_YAML_4: Dialect = {
  lineBreaks: /\r(?!\n)/g,
  refuses: [CONTROL, EMPTY_KEY],
  overlooks: [unindented, gluedComment],
  rejectsUnknownTags: true,
};

/** js-yaml 3, as opencode behaves. */
export const JS_YAML_3: Dialect = {
  ...JS_YAML_4,
  overlooks: [leadingTabs, unindented, gluedComment, keyAfterValue],
};

const KNOWN_TAG = /^(?:!|tag:yaml\.org,2002:(?:str|int|float|bool|null|seq|map|binary|timestamp|set))$/;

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
