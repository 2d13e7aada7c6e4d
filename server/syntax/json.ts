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
    const { message } = error as SyntaxError;
    const position = Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
    return { ok: false, message: `is not valid JSON: ${message}`, span: spanAt(position, 0) };
  }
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
