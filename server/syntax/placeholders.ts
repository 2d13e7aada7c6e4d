import { lazy } from './memo.ts';
import { spanAt, type Span } from './span.ts';

export interface TextNode {
  readonly kind: 'text';
  readonly span: Span;
  /** With LF line ends, and without the backslash that escaped a placeholder. */
  readonly text: string;
}

export const VARIABLES = ['SESSION_ID', 'SKILL_DIR', 'PLUGIN_ROOT', 'EFFORT'] as const;
export type Variable = (typeof VARIABLES)[number];

export type Placeholder = { readonly kind: 'placeholder'; readonly span: Span; readonly text: string } & (
  | { readonly form: 'all' }
  | { readonly form: 'indexed'; readonly index: number }
  | { readonly form: 'named'; readonly index: number; readonly name: string }
  /** `$N`. `looksLiteral`: it goes on as a number, or stands in code that is no injection. */
  | { readonly form: 'bare'; readonly index: number; readonly looksLiteral: boolean }
  | { readonly form: 'variable'; readonly variable: Variable; readonly isBeforeSlash: boolean }
);

/** A run of authored text that arguments are filled into. */
export type Template = readonly (TextNode | Placeholder)[];

export type TemplateReader = (span: Span, isInCode: (offset: number) => boolean) => Template;

const FIXED_FORMS = String.raw`ARGUMENTS\[(?<indexed>\d+)\]|(?<bare>\d+)(?![\p{L}\d_])|ARGUMENTS|\{(?:CLAUDE|MEVEDEL)_(?<variable>${VARIABLES.join('|')})\}`;
const unnamedPlaceholder = lazy(() => new RegExp(String.raw`\$(?:${FIXED_FORMS})`, 'gu'));

/** Reads spans of one text as templates, given the argument names that its skill declares. */
export function templateReader(text: string, argumentNames: readonly string[]): TemplateReader {
  const pattern = argumentNames.length === 0 ? unnamedPlaceholder() : namedPlaceholder(argumentNames);
  return (span, isInCode) => {
    const source = text.slice(span.start, span.end);
    const nodes: (TextNode | Placeholder)[] = [];
    let position = 0;
    const addTextUpTo = (end: number): void => {
      if (end === position) return;
      const literal = source.slice(position, end).replaceAll('\r\n', '\n');
      nodes.push({ kind: 'text', span: spanAt(span.start + position, end - position), text: literal });
    };
    for (const match of source.matchAll(pattern)) {
      const isEscaped = source[match.index - 1] === '\\';
      addTextUpTo(isEscaped ? match.index - 1 : match.index);
      position = match.index;
      if (isEscaped) continue;
      position += match[0].length;
      const following = source.slice(position, position + 2);
      nodes.push(toPlaceholder(match, span.start + match.index, following, argumentNames, isInCode));
    }
    addTextUpTo(source.length);
    return nodes;
  };
}

function namedPlaceholder(argumentNames: readonly string[]): RegExp {
  const longestFirst = argumentNames.toSorted((a, b) => b.length - a.length);
  const names = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('|');
  return new RegExp(String.raw`\$(?:(?<name>${names})(?![[\p{L}\d_])|${FIXED_FORMS})`, 'gu');
}

function toPlaceholder(
  match: RegExpExecArray,
  start: number,
  following: string,
  argumentNames: readonly string[],
  isInCode: (offset: number) => boolean,
): Placeholder {
  const { name, indexed, bare, variable } = match.groups ?? {};
  const node = { kind: 'placeholder', span: spanAt(start, match[0].length), text: match[0] } as const;
  if (name) return { ...node, form: 'named', name, index: argumentNames.indexOf(name) };
  if (indexed) return { ...node, form: 'indexed', index: Number(indexed) };
  if (bare) {
    const looksLiteral = /^[.,]\d/.test(following) || isInCode(start);
    return { ...node, form: 'bare', index: Number(bare), looksLiteral };
  }
  if (!variable) return { ...node, form: 'all' };
  return { ...node, form: 'variable', variable: variable as Variable, isBeforeSlash: following[0] === '/' };
}
