import Slugger from 'github-slugger';
import type { Heading, Markdown } from './markdown.ts';
import { memoize } from './memo.ts';

/** The headings by the anchors that GitHub gives them. */
export const anchorsOf: (markdown: Markdown) => ReadonlyMap<string, Heading> = memoize(
  ({ headings }: Markdown) => {
    const slugger = new Slugger();
    return new Map(headings.map((heading) => [slugger.slug(heading.title), heading]));
  },
);
