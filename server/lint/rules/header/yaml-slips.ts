import { FIELDS } from '../../../syntax/fields.ts';
import { applyEdits, lineAround, spanAt, textOf, type Span, type TextEdit } from '../../../syntax/span.ts';
import { lacksOnlyQuotes, quoteYaml, repairYaml } from '../../../syntax/yaml-repair.ts';
import { isNull, type YamlError } from '../../../syntax/yaml.ts';

/** What is wrong with one entry of a header, in its author's terms. Spans are offsets into the entry. */
export interface Slip {
  readonly span: Span;
  readonly fault: string;
  readonly help?: string;
  readonly change?: { readonly title: string; readonly edits: readonly TextEdit[] };
  /** Whether the change is the only reading. */
  readonly isSafe?: boolean;
}

const KEY = /^([\w-]+):[ \t]+/;

/** The slip in one top-level entry, if it does not parse on its own. */
export function slipIn(entry: string, header: string): Slip | undefined {
  const error = errorIn(entry, header);
  if (!error) return undefined;
  for (const recognise of [missingBlank, tabs, indentedKey, misquoted, unquotedItems, unquoted, unindented]) {
    const slip = recognise(entry.trimEnd());
    if (slip?.change && !errorIn(applyEdits(entry, slip.change.edits), header)) return slip;
  }
  const line = lineAround(entry, Math.min(error.span.start, entry.trimEnd().length - 1));
  return {
    span: line,
    fault: `The header is not valid YAML (${error.message.replace(/\.$|; please use .*/, '')})`,
  };
}

function errorIn(entry: string, header: string): Omit<YamlError, 'code'> | undefined {
  const whole = spanAt(0, entry.length);
  const { root, errors } = repairYaml(
    entry,
    whole,
    (value) => value.key !== 'name' && lacksOnlyQuotes(entry, value),
  );
  const isDefinedElsewhere = ({ code, span }: YamlError): boolean =>
    code === 'BAD_ALIAS' && header.includes(`&${textOf(entry, span).slice(1)}`);
  const error = errors.find((each) => !isDefinedElsewhere(each));
  if (error || root.kind === 'map' || isNull(root)) return error;
  return { message: 'Each field must have the form `key: value`', span: root.span };
}

function missingBlank(entry: string): Slip | undefined {
  const [lead, key = '', gap = ''] = /^([\w-]+)(:[\u00A0\u3000]?(?=[^ \t\r\n])|：[ \t]*)/.exec(entry) ?? [];
  if (!lead) return undefined;
  return {
    span: spanAt(0, lead.length),
    fault: `\`${key}\` is not followed by a colon and an ordinary space`,
    change: {
      title: 'Write `: ` after the key',
      edits: [{ span: spanAt(key.length, gap.length), text: ': ' }],
    },
    isSafe: FIELDS.has(key),
  };
}

function tabs(entry: string): Slip | undefined {
  const edits = Array.from(entry.matchAll(/^ *\t[ \t]*/gm), ({ 0: lead, index }) => ({
    span: spanAt(index, lead.length),
    text: lead.replaceAll('\t', '  '),
  }));
  if (!edits[0]) return undefined;
  const change = { title: 'Indent with spaces', edits };
  return {
    span: edits[0].span,
    fault: 'YAML does not allow a tab as indentation',
    change,
    isSafe: !indentedKey(entry),
  };
}

function indentedKey(entry: string): Slip | undefined {
  const keys = [...entry.matchAll(/(?<=\n)([ \t]+)([\w-]+):(?=\s|$)/g)].filter((match) =>
    FIELDS.has(match[2] ?? ''),
  );
  const edits = keys.map(({ 1: lead = '', index }) => ({ span: spanAt(index, lead.length), text: '' }));
  const key = keys[0]?.[2];
  if (!key || !edits[0] || !KEY.test(entry)) return undefined;
  return {
    span: spanAt(edits[0].span.end, key.length),
    fault: `\`${key}\` is indented, which makes it part of the value above and is not valid YAML`,
    change: { title: 'Remove the indentation', edits },
  };
}

function misquoted(entry: string): Slip | undefined {
  const { length: start = 0 } = KEY.exec(entry)?.[0] ?? {};
  const [value, quote = '', inner = ''] = /^(["'])(.*)$/.exec(entry.slice(start)) ?? [];
  if (!value || start === 0) return undefined;
  const span = spanAt(start, value.length);
  const requote = (text: string): Slip['change'] => ({
    title: 'Quote the value anew',
    edits: [{ span, text: quoteYaml(text) }],
  });
  if (!inner.endsWith(quote)) return { span, fault: 'The quote is never closed', change: requote(inner) };
  const text = inner.slice(0, -1);
  const fault = text.includes(quote)
    ? `A \`${quote}\` inside the value ends its quotes early`
    : 'A backslash in double quotes starts an escape that YAML does not know';
  // `"a" or "b"` may be two quoted words, and an escape may be meant as one.
  const isSafe = !/\\|''/.test(text) && !new RegExp(`^[^${quote}]*\\w${quote}(?!\\w)`).test(text);
  return { span, fault, change: requote(text), isSafe };
}

function unquotedItems(entry: string): Slip | undefined {
  const items = [...entry.matchAll(/^( *- +)([*@`%].*\S|\*|\w+\(.*: .*\))/gm)];
  const edits = items.map(({ 1: lead = '', 2: item = '', index }) => ({
    span: spanAt(index + lead.length, item.length),
    text: quoteYaml(item),
  }));
  if (!edits[0]) return undefined;
  const { span } = edits[0];
  const isSafe = items.every(({ 2: item = '' }) => !/\s#/.test(item));
  return {
    span,
    fault: whyQuotesAreNeeded(textOf(entry, span)),
    change: { title: 'Put the items in quotes', edits },
    isSafe,
  };
}

/** A value over several indented lines, or a name, that only lacks quotes. */
function unquoted(entry: string): Slip | undefined {
  const [lead, key] = /^([\w-]+):\s+(?=[^\s"'|>])/.exec(entry) ?? [];
  if (!lead) return undefined;
  const value = entry.slice(lead.length).replace(/(?:\r?\n(?:#.*)?)+$/, '');
  const isStructure = /^(?:\[[^\]]*$|\{[^}]*$)/.test(value) || (lead.includes('\n') && key !== 'description');
  if (isStructure || /\n[^ \r\n]/.test(value)) return undefined;
  const span = spanAt(lead.length, value.length);
  const text = `"${value.replace(/["\\]/g, '\\$&')}"`;
  return {
    span,
    fault: whyQuotesAreNeeded(value),
    change: { title: 'Put the value in quotes', edits: [{ span, text }] },
    isSafe: key !== 'name' && FIELDS.get(key ?? '')?.type === 'string' && !/\n +[a-z_-]+:\s/.test(value),
  };
}

function unindented(entry: string): Slip | undefined {
  const starts = Array.from(entry.matchAll(/(?<=\n)[^\s#]/g), ({ index }) => index);
  if (starts[0] === undefined) return undefined;
  return {
    span: lineAround(entry, starts[0]),
    fault: 'This line is neither a `key: value` pair nor indented',
    help: 'Indent it if it continues the value above. If the body starts here, close the header with `---`.',
    change: {
      title: 'Indent the line',
      edits: starts.map((start) => ({ span: spanAt(start, 0), text: '  ' })),
    },
  };
}

export function whyQuotesAreNeeded(value: string): string {
  if (/^(?:[[\]{}*&!%@`>|,"']|[-?] )/.test(value)) {
    const start = value.startsWith('`') ? 'a backtick' : `\`${value[0]}\``;
    return `This value starts with ${start} and is not valid YAML without quotes around all of it`;
  }
  if (/:(?:\s|$)/.test(value)) return 'A colon in an unquoted value is not valid YAML';
  return /\s#/.test(value)
    ? 'A `#` ends this unquoted value before its last line'
    : 'This value is not valid YAML without quotes';
}
