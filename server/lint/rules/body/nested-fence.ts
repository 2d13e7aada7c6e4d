import type { Fence } from '../../../syntax/markdown.ts';
import { lineAround, lineEndOf, spanAt, type Span, type TextEdit } from '../../../syntax/span.ts';
import { exampleSkill, offerToReplace, type Offer, type Rule } from '../../rule.ts';
import { FENCE_LINE, fenceFaultOf, indentOf, openerOf } from './fence-fault.ts';

const template = (marker: string): string =>
  exampleSkill(
    'billing',
    `${marker}markdown\n# Report\n\n\`\`\`sh\nbilling list\n\`\`\`\n\nTotal:\n${marker}`,
  );

export const nestedFence: Rule = {
  id: 'nested-fence',
  level: 'warning',
  summary: 'A fence inside a fence ends the outer one early.',
  explanation:
    "Fences of one length do not nest. The inner block's closer ends the outer one, so the rest of a template reads as instructions, and the instructions after it as code.\n\nGive the outer fence more backticks than any inside it. If the first block only lacks its closer, add that.\n\nOne bad fence swaps code and prose for all that follows, so only the first is reported.",
  bad: { 'skills/billing/SKILL.md': template('```') },
  good: { 'skills/billing/SKILL.md': template('````') },
  *body(page) {
    const fault = fenceFaultOf(page);
    if (fault?.kind !== 'nested') return;
    const { file } = page;
    const { text } = file;
    const { fence, inner } = fault;
    const edits = lengthening(text, fence, inner);
    const closer = indentOf(text, fence) + fence.marker + lineEndOf(text);
    const offer: Offer = edits
      ? { title: 'Lengthen the outer fence', changes: [{ kind: 'edit', file, edits }] }
      : offerToReplace('Close the block above', file, spanAt(lineAround(text, inner.start).start, 0), closer);
    yield {
      span: inner,
      message: edits
        ? 'Fences of one length do not nest, so the closer of this one ends the block around it.'
        : 'This fence opens nothing, as the block above it is still open.',
      help: edits
        ? 'Make the outer fence and its closer longer.'
        : 'Close the block above, or remove one of the two openers.',
      related: [{ file, span: openerOf(text, fence), message: 'The outer block opens here' }],
      offers: [offer],
    };
  },
};

/** Finds the closer that the author meant, by reading each fence with a language as an opener. */
function lengthening(text: string, fence: Fence, inner: Span): TextEdit[] | undefined {
  const from = lineAround(text, inner.start).start;
  let depth = 1;
  let longest = fence.marker.length;
  for (const { index, 1: indent = '', 2: run = '', 3: rest = '' } of text.slice(from).matchAll(FENCE_LINE)) {
    if (!run.startsWith(fence.marker)) continue;
    depth += rest.trim() === '' ? -1 : 1;
    longest = Math.max(longest, run.length);
    if (depth > 0) continue;
    const marker = run.charAt(0).repeat(longest + 1);
    const runs = [spanAt(fence.start, fence.marker.length), spanAt(from + index + indent.length, run.length)];
    return runs.map((span) => ({ span, text: marker }));
  }
  return undefined;
}
