import { LIMITS } from '../../shared/limits.ts';
import { FILE_START, lineAround, spanAt, textOf, type Span } from './span.ts';
import { lacksOnlyQuotes, repairYaml, type OneLineValue } from './yaml-repair.ts';
import { entryOf, parseYaml, type YamlDocument, type YamlEntry } from './yaml.ts';

/** The frontmatter of a skill. One that is still being typed has its entries too. */
export interface Header {
  readonly state: 'closed' | 'unclosed' | 'absent' | 'too-large';
  /** The opening `---` line. It starts past 0 where blank lines stand above it. */
  readonly opener: Span;
  /** The YAML between the fences; where unclosed, up to the first blank line. */
  readonly span: Span;
  readonly bodyStart: number;
  /** The YAML as a strict parser reads it. */
  readonly strict: YamlDocument;
  /** The YAML as it is loaded: with `repairs` read as text. */
  readonly loaded: YamlDocument;
  readonly repairs: readonly OneLineValue[];
  /** The top-level entries of `loaded`. */
  readonly entries: readonly YamlEntry[];
}

const OPENER = /^---[ \t]*$/;
const CLOSER = /\n---[ \t]*(?:\r?\n|\r?$)/g;
const BLANK_LINE = /\n[ \t]*\r?\n/g;

const NO_YAML: YamlDocument = {
  root: { kind: 'scalar', value: null, style: 'plain', span: FILE_START },
  errors: [],
  duplicateKeys: [],
};

export function parseHeader(text: string): Header {
  const opener = lineAround(text, Math.max(text.search(/\S/), 0));
  if (!OPENER.test(textOf(text, opener))) return withoutYaml('absent', FILE_START, FILE_START, 0);

  const start = text.indexOf('\n', opener.end) + 1 || text.length;
  const closer = search(CLOSER, text, opener.end);
  const last = closer ?? search(BLANK_LINE, text, opener.end);
  const span = { start, end: last ? last.start + 1 : text.length };
  const bodyStart = closer?.end ?? span.end;
  if (Buffer.byteLength(textOf(text, span)) > LIMITS.headerBytes) {
    return withoutYaml(closer ? 'too-large' : 'unclosed', opener, span, bodyStart);
  }

  const strict = parseYaml(text, span);
  const isRepairable = strict.errors.length > 0 && strict.errors[0]?.code !== 'LIMIT';
  const repaired = isRepairable
    ? repairYaml(text, span, (value) => !isName(value) && lacksOnlyQuotes(text, value))
    : undefined;
  const loaded = repaired ?? strict;
  return {
    state: closer ? 'closed' : 'unclosed',
    opener,
    span,
    bodyStart,
    strict,
    loaded,
    repairs: repaired?.repairs ?? [],
    entries: loaded.root.kind === 'map' ? loaded.root.entries : [],
  };
}

/** The top-level entry under a key. */
export function fieldOf(header: Header, key: string): YamlEntry | undefined {
  return entryOf(header.loaded.root, key);
}

/** Whether the header is closed and, once repaired, a valid map or empty. */
export function isWellFormed({ state, loaded }: Header): boolean {
  const isMapOrEmpty = loaded.root.kind === 'map' || loaded.root.span.start === loaded.root.span.end;
  return state === 'closed' && isMapOrEmpty && loaded.errors.length + loaded.duplicateKeys.length === 0;
}

function isName(value: OneLineValue): boolean {
  return value.key === 'name' && value.indent === 0;
}

function search(pattern: RegExp, text: string, from: number): Span | undefined {
  pattern.lastIndex = from;
  const match = pattern.exec(text);
  return match ? spanAt(match.index, match[0].length) : undefined;
}

function withoutYaml(state: Header['state'], opener: Span, span: Span, bodyStart: number): Header {
  return { state, opener, span, bodyStart, strict: NO_YAML, loaded: NO_YAML, repairs: [], entries: [] };
}
