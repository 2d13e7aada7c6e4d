import type { BlockContent, Nodes, PhrasingContent } from 'mdast';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { toMarkdown } from 'mdast-util-to-markdown';

/** A hover or a report. It is built as a tree, so that a skill's text stays text when it is written out. */
export type Markup = readonly BlockContent[];

/** A string is plain text. */
export type Inline = string | PhrasingContent;

function phrasing(parts: readonly Inline[]): PhrasingContent[] {
  return parts.map((part) => (typeof part === 'string' ? { type: 'text', value: part } : part));
}

export function code(value: string): PhrasingContent {
  return { type: 'inlineCode', value };
}

export function strong(...parts: Inline[]): PhrasingContent {
  return { type: 'strong', children: phrasing(parts) };
}

/** Our own wording, in which backticks mark code. */
export function ticked(sentence: string): Inline[] {
  return sentence.split('`').map((part, index) => (index % 2 === 1 ? code(part) : part));
}

export function joined(parts: readonly Inline[], separator = ', '): Inline[] {
  return parts.flatMap((part, index) => (index === 0 ? [part] : [separator, part]));
}

export function paragraph(...parts: Inline[]): BlockContent {
  return { type: 'paragraph', children: phrasing(parts) };
}

export function heading(depth: 1 | 2 | 3, ...parts: Inline[]): BlockContent {
  return { type: 'heading', depth, children: phrasing(parts) };
}

export function codeBlock(value: string, lang = 'text'): BlockContent {
  return { type: 'code', lang, value };
}

/** The first row is the heading. */
export function table(rows: readonly (readonly (Inline | readonly Inline[])[])[]): BlockContent {
  const children = rows.map((cells) => ({
    type: 'tableRow' as const,
    children: cells.map((cell) => ({
      type: 'tableCell' as const,
      children: phrasing([cell].flat().map(onOneLine)),
    })),
  }));
  return { type: 'table', children };
}

function onOneLine(part: Inline): Inline {
  if (typeof part === 'string') return part.replace(/[\r\n]+/g, ' ');
  return part.type === 'inlineCode' ? code(onOneLine(part.value) as string) : part;
}

export function bullets(items: readonly (readonly Inline[])[]): BlockContent {
  const children = items.map((parts) => ({ type: 'listItem' as const, children: [paragraph(...parts)] }));
  return { type: 'list', spread: false, children };
}

export function toMarkdownText(markup: Markup): string {
  return toMarkdown(
    { type: 'root', children: [...markup] },
    { bullet: '-', extensions: [gfmTableToMarkdown()] },
  );
}

/** For editors that show no Markdown. */
export function toPlainText(markup: Markup): string {
  return markup.map(plainTextOf).join('\n\n');
}

export function plainTextOf(node: Nodes): string {
  if ('value' in node) return node.value;
  const parts = 'children' in node ? node.children.map(plainTextOf) : [];
  if (node.type === 'list') return parts.map((item) => `- ${item}`).join('\n');
  return parts.join(node.type === 'table' ? '\n' : node.type === 'tableRow' ? '  ' : '');
}

/** Writes out what could hide or reorder part of a command. */
export function visible(text: string, kept = ''): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    kept.includes(character)
      ? character
      : `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`,
  );
}
