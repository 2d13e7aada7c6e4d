import { lazy } from './memo.ts';
import { spanAt, spanHolding, textOf, type Span } from './span.ts';
import { parseYaml, type YamlDocument, type YamlNode } from './yaml.ts';

/** A `key: value` pair that stands whole on one line. */
export interface OneLineValue {
  readonly key: string;
  readonly indent: number;
  readonly text: string;
  readonly span: Span;
  /** The whole line, without its indentation. */
  readonly pairSpan: Span;
}

export interface RepairedYaml extends YamlDocument {
  /** The values that were read as if they stood in quotes. */
  readonly repairs: readonly OneLineValue[];
}

const LINE = /^( *(?:- +)?)([^\n]*)/gm;
// To the parser a no-break space and a stray CR are text, so `trimEnd` would cut a value short.
const TRAILING_BLANKS = /(?<![ \t])[ \t]*\r?$/;
const pairPattern = lazy(() => /^([\p{L}\p{N}_][\p{L}\p{N}_.-]*):[ \t]+(?=[^\s#])/u);

/** Reads YAML again with quotes around the one-line values that `needsQuotes` picks. */
export function repairYaml(
  text: string,
  span: Span,
  needsQuotes: (value: OneLineValue) => boolean,
): RepairedYaml {
  const readWith = (repairs: readonly OneLineValue[]): RepairedYaml => {
    const literals = repairs.map((repair) => repair.span);
    return { ...parseYaml(text, span, literals), repairs };
  };
  const repaired = readWith(oneLineValues(text, span).filter(needsQuotes));
  // Only the parser knows that a line which looks like a pair is the text of a longer value.
  const scalars = scalarSpansOf(repaired.root);
  const repairs = repaired.repairs.filter(
    ({ span: { start } }) => (spanHolding(scalars, start)?.start ?? start) === start,
  );
  return repairs.length === repaired.repairs.length ? repaired : readWith(repairs);
}

/** Of every key and scalar, in the order of the text. */
function scalarSpansOf(root: YamlNode): Span[] {
  const spans: Span[] = [];
  const nodes = new Set([root]);
  for (const node of nodes) {
    if (node.kind === 'scalar') spans.push(node.span);
    else if (node.kind === 'list') for (const item of node.items) nodes.add(item);
    else
      for (const { keySpan, value } of node.entries) {
        spans.push(keySpan);
        nodes.add(value);
      }
  }
  return spans.sort((a, b) => a.start - b.start || a.end - b.end);
}

/** Whether the pair, standing alone, is valid YAML. */
function parsesAlone(text: string, value: OneLineValue): boolean {
  return parseYaml(text, value.pairSpan).errors.length === 0;
}

/** Whether quotes are all that the value lacks. An open quote or bracket is a slip with no one reading. */
export function lacksOnlyQuotes(text: string, value: OneLineValue): boolean {
  const isMisquoted = /^(["'])(?:.*\1|(?:(?!\1).)*)$/.test(value.text);
  const isLeftOpen = /^(?:\[[^\]]*|\{[^}]*)$/.test(value.text);
  const isDefinedAlias = /^\*[\w-]+$/.test(value.text) && text.includes(`&${value.text.slice(1)}`);
  return !isMisquoted && !isLeftOpen && !isDefinedAlias && !parsesAlone(text, value);
}

/** A YAML scalar that reads as exactly this one line of text, with as few escapes as will do. */
export function quoteYaml(value: string): string {
  const suitsSingleQuotes = /["\\]/.test(value) && !/['\p{Cc}]/u.test(value);
  return suitsSingleQuotes ? `'${value}'` : JSON.stringify(value);
}

function oneLineValues(text: string, span: Span): OneLineValue[] {
  const values: OneLineValue[] = [];
  let open: OneLineValue | undefined;
  for (const { 1: lead = '', 2: rest = '', index } of textOf(text, span).matchAll(LINE)) {
    const line = rest.replace(TRAILING_BLANKS, '');
    if (!lead.includes('-') && (line === '' || line.startsWith('#'))) continue;
    if (open && lead.length > open.indent) {
      // The value goes on, as a block or over several lines.
      if (values.at(-1) === open) values.pop();
      continue;
    }
    const pair = pairPattern().exec(line);
    open = undefined;
    if (!pair) continue;
    const pairSpan = spanAt(span.start + index + lead.length, line.length);
    const valueSpan = { start: pairSpan.start + pair[0].length, end: pairSpan.end };
    open = {
      key: pair[1] ?? '',
      indent: lead.length,
      text: textOf(text, valueSpan),
      span: valueSpan,
      pairSpan,
    };
    values.push(open);
  }
  return values;
}
