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
  return { name: 'remark', parse: (text) => remark.parse(tamed(text)) };
}

const BLOCK = /[^\n]+(?:\n(?![ \t]*(?:\r?\n|[-*+#] |\d+[.)] ))[^\n]*)*/g;
const INLINE_PART = /^(?![-*_ \t]*$)((?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t]){0,300})(.+)/gm;
const DELIMITER = /[*_[\]]/g;
const MOST_DELIMITERS = 2000;

/**
 * remark needs minutes for a paragraph with tens of thousands of brackets or stars. In such a one they are
 * hidden from it: the code spans keep their places, and links and emphasis are lost.
 */
function tamed(text: string): string {
  return text.replace(BLOCK, (block) =>
    block.length > MOST_DELIMITERS && block.split(DELIMITER).length > MOST_DELIMITERS
      ? block.replace(
          INLINE_PART,
          (_, markers: string, words: string) => markers + words.replace(DELIMITER, '?'),
        )
      : block,
  );
}

/** satteri where its binary is installed; elsewhere remark, which gives the same tree far more slowly. */
export const markdownParser: () => MarkdownParser = lazy(() => {
  try {
    return nativeParser();
  } catch {
    return portableParser();
  }
});
