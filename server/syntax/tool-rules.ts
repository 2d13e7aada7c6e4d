import { TOOL_RULE } from '../../shared/tool-rule.ts';
import { spanAt, textOf, type Span } from './span.ts';
import { stringOf, type YamlNode } from './yaml.ts';

/** `Tool` or `Tool(specifier)`. */
export interface ToolRule {
  readonly tool: string;
  readonly specifier?: string;
}

export interface ToolRuleEntry {
  readonly text: string;
  readonly span: Span;
  /** Absent where the entry is malformed; it then grants nothing. */
  readonly rule?: ToolRule;
}

export function parseToolRule(text: string): ToolRule | undefined {
  const [, tool, specifier] = TOOL_RULE.exec(text.trim()) ?? [];
  if (tool === undefined) return undefined;
  return specifier === undefined ? { tool } : { tool, specifier: specifier.trim() };
}

/** The entries of an `allowed-tools` value: a list, or one string of several. */
export function readToolRules(text: string, node: YamlNode | undefined): ToolRuleEntry[] {
  if (node?.kind === 'list') {
    return node.items.map((item) => {
      const entry = stringOf(item);
      if (entry === undefined) return { text: textOf(text, item.span), span: item.span };
      return { text: entry, span: item.span, rule: parseToolRule(entry) };
    });
  }
  const value = stringOf(node);
  if (node === undefined || value === undefined) return [];
  const source = textOf(text, node.span);
  let position = 0;
  return splitOutsideParentheses(value).map((entry) => {
    // Escapes and folded lines can hide an entry in the source; the whole value then stands for it.
    const found = position < 0 ? -1 : source.indexOf(entry, position);
    position = found < 0 ? -1 : found + entry.length;
    const span = found < 0 ? node.span : spanAt(node.span.start + found, entry.length);
    return { text: entry, span, rule: parseToolRule(entry) };
  });
}

function splitOutsideParentheses(value: string): string[] {
  const entries: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of value.matchAll(/[(),\s]/g)) {
    if (mark === '(') depth++;
    else if (mark === ')') depth = Math.max(depth - 1, 0);
    else if (depth === 0) {
      entries.push(value.slice(start, index));
      start = index + 1;
    }
  }
  return [...entries, value.slice(start)].filter((entry) => entry !== '');
}
