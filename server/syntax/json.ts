import { findJsonSlip, type JsonSlip } from './json-slips.ts';
import { parseYaml, type YamlNode } from './yaml.ts';
import { FILE_START, spanAt, type Span } from './span.ts';
import type { TextFile } from './text-file.ts';

export type ParsedJson =
  | { readonly ok: true; readonly value: unknown }
  | { readonly ok: false; readonly message: string; readonly span: Span };

/** `message` continues a sentence that starts with the file's name. */
export function parseJson({ text, fault }: TextFile): ParsedJson {
  if (fault?.kind === 'encoding') return { ok: false, message: 'is not UTF-8', span: FILE_START };
  if (fault?.kind === 'too-large') return { ok: false, message: 'is larger than 1 MiB', span: FILE_START };
  if (fault) return { ok: false, message: `cannot be read: ${fault.reason}`, span: FILE_START };
  try {
    return { ok: true, value: JSON.parse(text) };
  } catch (error) {
    if (text.trim() === '') return { ok: false, message: 'is not valid JSON: it is empty', span: FILE_START };
    const { offset, cause } = explain(text, error as SyntaxError);
    const line = text.slice(0, offset).split('\n').length;
    return { ok: false, message: `is not valid JSON on line ${line}: ${cause}`, span: spanAt(offset, 0) };
  }
}

/** V8's own words are cut where they begin to quote the file, which may hold a key. */
function explain(text: string, { message }: SyntaxError): JsonSlip {
  const position = /at position (\d+)/.exec(message)?.[1];
  const offset = position === undefined ? undefined : Number(position);
  const slip = findJsonSlip(text);
  if (slip && slip.offset <= (offset ?? Infinity)) return slip;
  const cause = message.replace(/(?: in JSON)? at position.*|, (?:\.\.\.)?".*/s, '');
  if (offset !== undefined) return { offset, cause };
  // An unexpected token comes with the ten characters on either side, or with all of a short text.
  const around = /, \.\.\."(.*)"(?:\.\.\.)? is not/s.exec(message)?.[1];
  if (around) return { offset: text.indexOf(around) + 10, cause };
  return { offset: message.includes('end of JSON') ? text.trimEnd().length : 0, cause };
}

/** The key that is one of `known` in another letter case, and so would be passed over. */
export function miscasedKey(
  value: object,
  known: readonly string[],
): { key: string; meant: string } | undefined {
  for (const key of Object.keys(value)) {
    const meant = known.find((each) => each.toLowerCase() === key.trim().toLowerCase());
    if (meant && !(meant in value)) return { key, meant };
  }
  return undefined;
}

/** Where a JSON file holds the value at this path of keys, or the nearest value above it. */
export function locateInJson({ text }: TextFile, keys: readonly PropertyKey[]): Span {
  // JSON is YAML, and the YAML tree has offsets.
  let node: YamlNode = parseYaml(text, spanAt(0, text.length)).root;
  let span = FILE_START;
  for (const key of keys) {
    const entry =
      node.kind === 'map' ? node.entries.findLast((candidate) => candidate.key === key) : undefined;
    const child = node.kind === 'list' ? node.items[Number(key)] : entry?.value;
    if (!child) break;
    span = child.kind === 'scalar' ? child.span : (entry?.keySpan ?? child.span);
    node = child;
  }
  return span;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
