import { isAlias, isMap, isSeq, type ParsedNode, type Scalar } from 'yaml';
import { formatCount } from '../../shared/count.ts';
import { LIMITS } from '../../shared/limits.ts';
import { spanAt, spanHolding, textOf, type Span } from './span.ts';
import { inertValues, parseOutline, type Outline } from './yaml-outline.ts';

interface Located {
  readonly span: Span;
  readonly tag?: string;
  readonly anchor?: string;
}

export interface YamlScalar extends Located {
  readonly kind: 'scalar';
  readonly value: string | number | boolean | null;
  readonly style: 'plain' | 'quoted' | 'block';
}

export interface YamlList extends Located {
  readonly kind: 'list';
  readonly items: readonly YamlNode[];
}

export interface YamlMap extends Located {
  readonly kind: 'map';
  readonly entries: readonly YamlEntry[];
}

export interface YamlEntry {
  readonly key: string;
  readonly keySpan: Span;
  readonly value: YamlNode;
}

/** An alias is the very node that it names, so the tree is never larger than its text. */
export type YamlNode = YamlScalar | YamlList | YamlMap;

export interface YamlError {
  /** The `yaml` package's error code, or `LIMIT`. */
  readonly code: string;
  readonly message: string;
  readonly span: Span;
}

export interface YamlDocument {
  /** What could be read, also when there are errors. */
  readonly root: YamlNode;
  readonly errors: readonly YamlError[];
  readonly duplicateKeys: readonly { readonly first: YamlEntry; readonly repeat: YamlEntry }[];
}

const STYLES: Record<Scalar.Type, YamlScalar['style']> = {
  PLAIN: 'plain',
  QUOTE_DOUBLE: 'quoted',
  QUOTE_SINGLE: 'quoted',
  BLOCK_FOLDED: 'block',
  BLOCK_LITERAL: 'block',
};

/**
 * Parses one span of a text as YAML 1.2, keeping the text's offsets.
 * Each of `literals` (sorted) is a value that is read as the text it is, as if it stood in quotes.
 */
export function parseYaml(text: string, span: Span, literals: readonly Span[] = []): YamlDocument {
  if (span.end - span.start > LIMITS.headerBytes) {
    // The package needs seconds, and hundreds of megabytes, for a megabyte of brackets.
    const error = { code: 'LIMIT', message: 'The YAML is larger than 64 KiB', span: spanAt(span.start, 0) };
    return { root: emptyValue(span.start), errors: [error], duplicateKeys: [] };
  }
  if (literals.length > 0) return readTree(text, span, literals);
  const inert = inertValues(text, span);
  const document = readTree(text, span, inert);
  // After an error, a line may not be the pair that it looks like.
  return document.errors.length > 0 && inert.length > 0 ? readTree(text, span, []) : document;
}

function readTree(text: string, span: Span, literals: readonly Span[]): YamlDocument {
  const { document, offsetOf, cutAt } = parseOutline(text, span, literals);
  const builder = new TreeBuilder(text, span.end, literals, offsetOf);
  for (const { code, message, pos } of document.errors)
    builder.errors.push({ code, message, span: builder.locate(pos) });
  const root = builder.build(document.contents, span.start, 0);
  if (cutAt !== undefined) builder.reportDepth(builder.locate([cutAt - 1, cutAt]));
  return { root, errors: builder.errors, duplicateKeys: builder.duplicateKeys };
}

/** The last entry under a key, if the node is a map. */
export function entryOf(node: YamlNode | undefined, key: string): YamlEntry | undefined {
  return node?.kind === 'map' ? node.entries.findLast((entry) => entry.key === key) : undefined;
}

export function stringOf(node: YamlNode | undefined): string | undefined {
  return node?.kind === 'scalar' && typeof node.value === 'string' ? node.value : undefined;
}

export function isNull(node: YamlNode): boolean {
  return node.kind === 'scalar' && node.value === null;
}

function emptyValue(offset: number): YamlScalar {
  return { kind: 'scalar', value: null, style: 'plain', span: spanAt(offset, 0) };
}

class TreeBuilder {
  readonly errors: YamlError[] = [];
  readonly duplicateKeys: { first: YamlEntry; repeat: YamlEntry }[] = [];
  readonly #text: string;
  readonly #end: number;
  readonly #literals: readonly Span[];
  readonly #offsetOf: Outline['offsetOf'];
  readonly #anchors = new Map<string, { node: YamlNode; size: number }>();
  #expandedSize = 0;
  #isPastLimit = false;

  constructor(text: string, end: number, literals: readonly Span[], offsetOf: Outline['offsetOf']) {
    this.#text = text;
    this.#end = end;
    this.#literals = literals;
    this.#offsetOf = offsetOf;
  }

  locate({ 0: start, 1: end }: readonly [number, number, ...number[]]): Span {
    return {
      start: Math.min(this.#offsetOf(start), this.#end),
      end: Math.min(this.#offsetOf(end), this.#end),
    };
  }

  reportDepth(span: Span): void {
    this.#reportLimit(`nests more than ${LIMITS.nestingDepth} levels deep`, span);
  }

  build(parsed: ParsedNode | null, offset: number, depth: number): YamlNode {
    if (parsed === null) return emptyValue(offset);
    const span = this.locate(parsed.range);
    if (depth > LIMITS.nestingDepth) this.reportDepth(span);
    if (this.#isPastLimit) return emptyValue(span.start);
    if (isAlias(parsed)) return this.#resolve(parsed.source, span);

    const sizeBefore = this.#expandedSize++;
    const { tag, anchor } = parsed;
    let node: YamlNode;
    if (isMap<ParsedNode | null, ParsedNode | null>(parsed)) {
      node = { kind: 'map', span, tag, anchor, entries: this.#entries(parsed.items, span, depth + 1) };
    } else if (isSeq<ParsedNode | null>(parsed)) {
      const items = parsed.items.map((item) => this.build(item, span.start, depth + 1));
      node = { kind: 'list', span, tag, anchor, items };
    } else {
      const style = STYLES[parsed.type ?? 'PLAIN'];
      const literal = spanHolding(this.#literals, style === 'quoted' ? span.start + 1 : span.start);
      const value = literal ? textOf(this.#text, literal) : parsed.value;
      node = { kind: 'scalar', span, tag, anchor, style, value: value as YamlScalar['value'] };
    }
    if (anchor) this.#anchors.set(anchor, { node, size: this.#expandedSize - sizeBefore });
    return node;
  }

  #entries(
    pairs: readonly { key: ParsedNode | null; value: ParsedNode | null }[],
    span: Span,
    depth: number,
  ): YamlEntry[] {
    const firsts = new Map<string, YamlEntry>();
    return pairs.map((pair) => {
      const keyNode = this.build(pair.key, span.start, depth);
      const key = stringOf(keyNode) ?? textOf(this.#text, keyNode.span);
      const entry = { key, keySpan: keyNode.span, value: this.build(pair.value, keyNode.span.end, depth) };
      const first = firsts.get(key);
      if (!first) firsts.set(key, entry);
      else if (!this.#isPastLimit) this.duplicateKeys.push({ first, repeat: entry });
      return entry;
    });
  }

  #resolve(name: string, span: Span): YamlNode {
    const target = this.#anchors.get(name);
    if (!target) {
      this.errors.push({
        code: 'BAD_ALIAS',
        message: 'A value that starts with * must name an anchor',
        span,
      });
      return emptyValue(span.start);
    }
    this.#expandedSize += target.size;
    if (this.#expandedSize > LIMITS.expandedYamlNodes) {
      const limit = formatCount(LIMITS.expandedYamlNodes);
      this.#reportLimit(`has aliases that expand to more than ${limit} values`, span);
    }
    return target.node;
  }

  #reportLimit(what: string, span: Span): void {
    if (!this.#isPastLimit) this.errors.unshift({ code: 'LIMIT', message: `The YAML ${what}`, span });
    this.#isPastLimit = true;
  }
}
