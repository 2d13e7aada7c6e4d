import { Lexer, parseDocument, Parser, type Document } from 'yaml';
import { LIMITS } from '../../shared/limits.ts';
import { spanAt, textOf, type Span } from './span.ts';

/** YAML in which one letter stands for each of some values. Thousands of headers have a few hundred outlines. */
export interface Outline {
  readonly document: Document.Parsed;
  /** The offset in the text for one in `document`. */
  readonly offsetOf: (position: number) => number;
  /** Where `document` ends early, as the YAML nests far past the limit. */
  readonly cutAt?: number;
}

// The package's own check for repeated keys is quadratic, so `yaml.ts` finds them instead.
const OPTIONS = {
  uniqueKeys: false,
  prettyErrors: false,
  logLevel: 'error',
  resolveKnownTags: false,
} as const;

const MOST_REMEMBERED = 1000;
const LONGEST_REMEMBERED = 200;
const parsed = new Map<string, Document.Parsed>();

/** Parses a span with a stand-in for each of `literals`, which are sorted and not empty. */
export function parseOutline(text: string, span: Span, literals: readonly Span[]): Outline {
  let source = '';
  let rest = span.start;
  const standInEnds = literals.map((literal) => {
    source += `${text.slice(rest, literal.start)}x`;
    rest = literal.end;
    return source.length;
  });
  source += text.slice(rest, span.end);

  const cutAt = findOverflow(source);
  source = source.slice(0, cutAt);
  let document = parsed.get(source);
  if (!document) {
    document = parseDocument(source, OPTIONS);
    if (parsed.size === MOST_REMEMBERED) parsed.clear();
    if (source.length <= LONGEST_REMEMBERED) parsed.set(source, document);
  }
  const offsetOf = (position: number): number => {
    const last = countUpTo(standInEnds, position) - 1;
    return (literals[last]?.end ?? span.start) + position - (standInEnds[last] ?? 0);
  };
  return { document, offsetOf, cutAt };
}

const MOST_OPEN_NODES = 2 * LIMITS.nestingDepth;

/**
 * The package builds its tree by recursion. It catches the overflow, but V8 ends the process if it has to
 * compile a regular expression at the end of the stack. So the depth is first measured on the tokens.
 */
function findOverflow(source: string): number | undefined {
  if (source.length < MOST_OPEN_NODES) return undefined;
  if (source.split(/[[{:?]|-\s/, MOST_OPEN_NODES).length < MOST_OPEN_NODES) return undefined;
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MOST_OPEN_NODES) return parser.offset;
  }
  return undefined;
}

function countUpTo(sorted: readonly number[], limit: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

const STARTS_WITH_KEY = /^[\w-]+:\s/;
const ONE_LINE_VALUE =
  /(?:^|\n)[\w-]+: (?:([A-Za-z][ -~\u00a1-\u2027\u3001-\ufefe]*)|"([^"\\\n\r]+)"|'([^'\n\r]+)')(?=\r?\n(?:[\w-]+:|$))/g;
const MAY_BE_SYNTAX = /^(?:true|false|null)$|: | #|[: ]$/i;

/** Values of a top-level map whose characters cannot bear on its structure, less any quotes. It may miss some. */
export function inertValues(text: string, span: Span): Span[] {
  const source = textOf(text, span);
  const values: Span[] = [];
  if (!STARTS_WITH_KEY.test(source)) return values;
  for (let match = ONE_LINE_VALUE.exec(source); match; match = ONE_LINE_VALUE.exec(source)) {
    const plain = match[1];
    const { length } = plain ?? match[2] ?? match[3] ?? '';
    const end = span.start + ONE_LINE_VALUE.lastIndex - (plain ? 0 : 1);
    if (!plain || !MAY_BE_SYNTAX.test(plain)) values.push(spanAt(end - length, length));
  }
  return values;
}
