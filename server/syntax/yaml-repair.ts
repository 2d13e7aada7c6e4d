import { spanAt, textOf, type Span } from './span.ts';
import { parseYaml, type YamlDocument } from './yaml.ts';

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

const LINE = /^( *(?:- +)?)([^\r\n]*)/gm;
const PAIR = /^([\p{L}\p{N}_][\p{L}\p{N}_.-]*):[ \t]+(?=[^\s#])/u;

/** Reads YAML again with quotes around the one-line values that `needsQuotes` picks. */
export function repairYaml(
  text: string,
  span: Span,
  needsQuotes: (value: OneLineValue) => boolean,
): RepairedYaml {
  const repairs = oneLineValues(text, span).filter(needsQuotes);
  const literals = repairs.map((repair) => repair.span);
  return { ...parseYaml(text, span, literals), repairs };
}

/** Whether the pair, standing alone, is valid YAML. */
export function parsesAlone(text: string, value: OneLineValue): boolean {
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
    const line = rest.trimEnd();
    if (line === '' || line.startsWith('#')) continue;
    if (open && lead.length > open.indent) {
      // The value goes on, as a block or over several lines.
      if (values.at(-1) === open) values.pop();
      continue;
    }
    const pair = PAIR.exec(line);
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
