import type { Fence, Markdown } from '../../../syntax/markdown.ts';
import { memoizeLast } from '../../../syntax/memo.ts';
import { fenceScanOf, markdownAround } from '../../../syntax/prose.ts';
import { lineAround, spanAt, spanHolding, textOf, type Span } from '../../../syntax/span.ts';
import type { Page } from '../../rule.ts';

export type FenceFault =
  | { readonly kind: 'wrapper' | 'unclosed'; readonly fence: Fence }
  /** `inner` is a line in the fence that was meant to open another, and whose closer ends this one. */
  | { readonly kind: 'nested'; readonly fence: Fence; readonly inner: Span };

/** One bad fence swaps code and prose for all that follows, so only the first is a cause. */
export const fenceFaultOf = memoizeLast((page: Page): FenceFault | undefined => {
  if (page.skill.header.state === 'absent') return undefined;
  const { text } = page.file;
  const { blocks, certainUntil } = fenceScanOf(page);
  const bodyStart = firstWordOf(page);
  const doubtful = blocks.filter((block) => block.holdsOpener || block.start === bodyStart);
  const starts = [
    ...doubtful.map(({ start }) => start),
    ...(certainUntil < text.length ? [certainUntil] : []),
  ];
  for (const markdown of new Set(starts.map((start) => markdownAround(page, start)))) {
    const fault = firstFault(text, bodyStart, markdown);
    if (fault) return fault;
  }
  return undefined;
});

const BLANKS_AND_COMMENTS = /\s*(?:<!--.{0,500}?-->\s*){0,9}/y;

export function firstWordOf({ file, start }: Page): number {
  BLANKS_AND_COMMENTS.lastIndex = start;
  return start + (BLANKS_AND_COMMENTS.exec(file.text)?.[0].length ?? 0);
}

export function firstFault(
  text: string,
  bodyStart: number,
  { code, indentedBlocks }: Markdown,
): FenceFault | undefined {
  for (const fence of code) {
    // A four-space block ends where its indent does, whatever fences it shows.
    if (fence.kind !== 'fence' || spanHolding(indentedBlocks, fence.start)) continue;
    if (fence.start === bodyStart && isWrapper(text, fence)) return { kind: 'wrapper', fence };
    const inner = openInnerFence(text, fence);
    if (inner) return { kind: 'nested', fence, inner };
    if (!fence.isClosed) return { kind: 'unclosed', fence };
  }
  return undefined;
}

function isWrapper(text: string, { info, content, end }: Fence): boolean {
  if (/^(?:prompt|skill|chatagent|chatmode|instructions)$/.test(info)) return true;
  const isWholeBody = text.slice(end).trim() === '';
  return (
    isWholeBody &&
    /^(?:markdown|md|)$/.test(info) &&
    /^---\r?\n(?:.*\r?\n){0,20}?description:/.test(textOf(text, content))
  );
}

export const FENCE_LINE = /^([ \t>]*)(`{3,}|~{3,})([^`\r\n]*)$/gm;

function openInnerFence(text: string, fence: Fence): Span | undefined {
  if (!fence.isClosed) return undefined;
  const outer = indentOf(text, fence);
  let open: Span | undefined;
  for (const { index, 1: indent = '', 2: marker = '', 3: rest = '' } of textOf(text, fence.content).matchAll(
    FENCE_LINE,
  )) {
    if (
      !marker.startsWith(fence.marker) ||
      indent.length > outer.length + 3 ||
      indent.trim() !== outer.trim()
    )
      continue;
    if (/^ ?[A-Za-z][\w+#.-]*(?:\s|$)/.test(rest))
      open ??= spanAt(fence.content.start + index + indent.length, marker.length + rest.trimEnd().length);
  }
  return open;
}

/** The opening run and the info string. */
export function openerOf(text: string, fence: Fence): Span {
  return { start: fence.start, end: lineAround(text, fence.start).end };
}

/** A line with its line end. */
export function wholeLineAt(text: string, offset: number): Span {
  return { start: lineAround(text, offset).start, end: text.indexOf('\n', offset) + 1 || text.length };
}

/** What stands before a fence on its line, with list markers blanked: the indent that its closer needs. */
export function indentOf(text: string, fence: Fence): string {
  return text.slice(lineAround(text, fence.start).start, fence.start).replace(/[^\s>]/g, ' ');
}
