import type { Root } from 'mdast';

export interface MarkdownParser {
  readonly name: 'satteri' | 'remark';
  /** CommonMark, without extensions. */
  parse(text: string): Root;
}

// Both are required on first use, as many runs never parse a body.

export function nativeParser(): MarkdownParser {
  const { markdownToMdast } = require('satteri') as typeof import('satteri');
  const options = { features: { gfm: false, frontmatter: false } };
  return { name: 'satteri', parse: (text) => markdownToMdast(text, options) as Root };
}

export function portableParser(): MarkdownParser {
  const { remark } = require('remark') as typeof import('remark');
  return { name: 'remark', parse: (text) => remark.parse(text) };
}

let chosen: MarkdownParser | undefined;

/** satteri where its binary is installed; elsewhere remark, which gives the same tree far more slowly. */
export function markdownParser(): MarkdownParser {
  try {
    return (chosen ??= nativeParser());
  } catch {
    return (chosen = portableParser());
  }
}

/** Loads neither parser. */
export function mayUsePortableParser(): boolean {
  return chosen?.name !== 'satteri';
}
