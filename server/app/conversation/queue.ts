import type { SlashInput } from '../../../shared/commands/command.ts';
import { failure, type Failure } from '../../../shared/failure.ts';
import type { Conversation } from '../../conversation/conversation.ts';
import { BUSY } from '../../conversation/jobs.ts';
import { code, paragraph } from '../../syntax/markup.ts';
import type { Report } from '../../syntax/report.ts';
import type { CommandContext } from '../commands/context.ts';
import { existingSeat, firstWords } from './lifecycle.ts';
import { accepted, sendFirstQueued, type Accepted } from './submit.ts';

export async function queue(
  context: CommandContext,
  { arguments: given = '' }: SlashInput,
): Promise<Accepted | Failure> {
  const [form, removed] = /^(?:|send|clear|remove\s+(\S+))$/.exec(given) ?? [];
  if (form === undefined)
    return failure('invalid-input', 'Write /queue, or add `send`, `clear` or `remove ID`.');
  const seat = await existingSeat(context);
  if (!seat.ok) return seat;
  const { conversation } = seat;
  const entries = conversation.history.queue;
  if (form === 'send') {
    if (conversation.jobs.isBusy) return BUSY;
    return sendFirstQueued(context, seat) ?? failure('queue-empty', 'The queue is empty.');
  }
  if (form === '') await context.ui.showReport(queueReport(conversation));
  if (removed !== undefined && !entries.has(removed))
    return failure('unknown-entry', `The queue has no entry ${removed}.`);
  for (const id of form === 'clear' ? [...entries.keys()] : [removed ?? []].flat()) {
    const refusal = await conversation.journal.append({ type: 'unqueued', id });
    if (refusal) return refusal;
  }
  return accepted(conversation);
}

function queueReport(conversation: Conversation): Report {
  const action = (title: string, given: string): NonNullable<Report['actions']>[number] => ({
    title,
    command: 'queue',
    input: { arguments: given },
  });
  const rows = [...conversation.history.queue].map(([id, { text }]) => ({
    cells: [code(id), firstWords(text)],
    actions: [action('Remove from the queue', `remove ${id}`)],
  }));
  return {
    name: 'queue',
    title: 'Queue',
    sections: [
      rows.length > 0 ? { columns: ['Id', 'Draft'], rows } : { markup: [paragraph('The queue is empty.')] },
    ],
    actions:
      rows.length > 0 ? [action('Continue the queue', 'send'), action('Clear the queue', 'clear')] : [],
    refresh: () => queueReport(conversation),
  };
}
