import type { Root } from 'mdast';
import { lazy } from './memo.ts';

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

/** satteri where its binary is installed; elsewhere remark, which gives the same tree far more slowly. */
export const markdownParser: () => MarkdownParser = lazy(() => {
  try {
    return nativeParser();
  } catch {
    return portableParser();
  }
});
