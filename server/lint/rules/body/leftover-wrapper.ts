import { spanAt, type Span } from '../../../syntax/span.ts';
import { exampleSkill, type Finding, type Offer, type Page, type Rule } from '../../rule.ts';
import { fenceFaultOf, firstWordOf, openerOf, wholeLineAt } from './fence-fault.ts';

const HEADER =
  /\s{0,99}^(---[ \t]*\r?\n(?=[\w-]+:)(?:(?:[\w-]+:|[ \t]|- |#).*\r?\n){1,60}?---[ \t]*(?:\r?\n|$))/my;

export const leftoverWrapper: Rule = {
  id: 'leftover-wrapper',
  level: 'warning',
  summary: 'The body still has the fence or the header of the file that it was pasted from.',
  explanation:
    'A body inside a `prompt` or `skill` fence reads as one long example rather than as instructions. A second header at the top of the body is plain text: no agent applies its fields.\n\nRemove the wrapper, and move any fields that matter into the real header.',
  bad: {
    'skills/billing/SKILL.md': exampleSkill(
      'billing',
      '````prompt\n---\nmode: agent\n---\nSort the invoices.\n````',
    ),
  },
  good: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Sort the invoices.') },
  *body(page) {
    if (page.skill.header.state !== 'closed') return;
    const found = wrappingFence(page) ?? secondHeader(page);
    if (found) yield found;
  },
};

function headerAt(text: string, offset: number): Span | undefined {
  HEADER.lastIndex = offset;
  const header = HEADER.exec(text)?.[1];
  return header === undefined ? undefined : spanAt(HEADER.lastIndex - header.length, header.length);
}

function removal({ file }: Page, title: string, spans: readonly (Span | undefined)[]): Offer {
  const edits = spans.flatMap((span) => (span ? [{ span, text: '' }] : []));
  return { title, changes: [{ kind: 'edit', file, edits }] };
}

function wrappingFence(page: Page): Finding | undefined {
  const fault = fenceFaultOf(page);
  if (fault?.kind !== 'wrapper') return undefined;
  const { text } = page.file;
  const { fence } = fault;
  // The body's own fences may have closed the wrapper early, so its closer is sought at the end.
  const lastLine = wholeLineAt(text, text.trimEnd().length - 1);
  const isCloser = lastLine.start > fence.start && text.slice(lastLine.start).trim() === fence.marker;
  const parts = [wholeLineAt(text, fence.start), headerAt(text, fence.content.start), lastLine];
  return {
    span: openerOf(text, fence),
    message:
      'The body is wrapped in a code fence, so the model may read it as an example and not as instructions.',
    help: 'Remove the fence, and any second header inside it.',
    offers: isCloser ? [removal(page, 'Unwrap the body', parts)] : [],
  };
}

function secondHeader(page: Page): Finding | undefined {
  const { text } = page.file;
  const header = headerAt(text, firstWordOf(page));
  if (
    !header ||
    !/^(?:name|description|mode|agent|tools|allowed-tools):/m.test(text.slice(header.start, header.end))
  )
    return undefined;
  return {
    span: spanAt(header.start, 3),
    message: 'This second header is part of the body, so no agent applies its fields.',
    help: 'Move the fields that matter into the first header, and remove this one.',
    offers: [removal(page, 'Remove the second header', [header])],
  };
}
