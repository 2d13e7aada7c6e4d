import { lineEndOf, spanAt, textOf } from '../../../syntax/span.ts';
import { exampleSkill, offerToReplace, type Rule } from '../../rule.ts';
import { fenceFaultOf, indentOf, openerOf, wholeLineAt } from './fence-fault.ts';

export const unclosedFence: Rule = {
  id: 'unclosed-fence',
  level: 'warning',
  summary: 'A code fence is never closed.',
  explanation:
    'Everything after the fence is code: the model may take the instructions there for an example, and `!$name` declarations in them attach nothing.\n\nOften the line was meant to close a block whose opener is missing, or that an inner fence has ended early. In a list, a fence also ends at the first line that is indented less than its item.\n\nOne bad fence swaps code and prose for all that follows, so only the first is reported.',
  bad: { 'skills/billing/SKILL.md': exampleSkill('billing', '```sh\nbilling list\n\nThen sort them.') },
  good: { 'skills/billing/SKILL.md': exampleSkill('billing', '```sh\nbilling list\n```\n\nThen sort them.') },
  *body(page) {
    const fault = fenceFaultOf(page);
    if (fault?.kind !== 'unclosed') return;
    const { file } = page;
    const { text } = file;
    const { fence } = fault;
    const span = openerOf(text, fence);
    if (text.slice(fence.end).trim() !== '') {
      const message =
        'This fence ends early with its list item or quote, so code and prose are swapped after it.';
      yield { span, message, help: 'Indent all its lines, and its closer, as far as the opener.' };
      return;
    }
    const remove = offerToReplace('Remove the fence', file, wholeLineAt(text, fence.start), '');
    if (textOf(text, fence.content).trim() === '') {
      const message =
        'This fence opens a block that never ends, so whatever follows the skill in the prompt is code.';
      yield {
        span,
        message,
        help: 'Remove it, or add the opener that it was meant to close.',
        offers: [remove],
      };
      return;
    }
    const closer = lineEndOf(text) + indentOf(text, fence) + fence.marker;
    const close = offerToReplace(
      'Close it at the end of the file',
      file,
      spanAt(text.trimEnd().length, 0),
      closer,
    );
    yield {
      span,
      message: 'This fence is never closed, so the rest of the skill is code.',
      help: fence.info
        ? 'Close it where the code ends.'
        : 'If it was meant to close a block, look above for a missing opener or a fence inside a fence.',
      offers: fence.info ? [close] : [remove, close],
    };
  },
};
