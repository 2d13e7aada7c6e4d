// /new, /resume, /clear and /compact.
import type { SlashInput } from '../../../shared/commands/command.ts';
import { failure, type Failure } from '../../../shared/failure.ts';
import { cutTo } from '../../catalog/roster-text.ts';
import { BUSY } from '../../conversation/jobs.ts';
import { code, paragraph } from '../../syntax/markup.ts';
import type { Report } from '../../syntax/report.ts';
import type { CommandContext } from '../commands/context.ts';
import { deskOf, type Seat } from './desk.ts';
import { listConversations } from './directory.ts';
import { accepted, attend, type Accepted } from './submit.ts';

const LISTED = 30;

export async function startNew(context: CommandContext): Promise<Accepted | Failure> {
  const { workspace } = context;
  // The catalog is about to be frozen, and the watcher may lag behind a save.
  for (const { folder } of workspace.savedSnapshot().roots()) workspace.store.refreshWritten(folder);
  const seat = await deskOf(workspace).switchTo(context);
  if (!seat.ok) return seat;
  context.ui.tell(`Started conversation ${seat.conversation.id}.`);
  return accepted(seat.conversation);
}

export async function resume(
  context: CommandContext,
  { arguments: id }: SlashInput,
): Promise<Accepted | Failure> {
  const { workspace, ui, screen } = context;
  if (!id) {
    await ui.showReport(await conversationsReport(context));
    return { ok: true };
  }
  const seat = await deskOf(workspace).switchTo(context, id);
  if (!seat.ok) return seat;
  if (screen?.kind === 'editor') screen.showBeside(seat.conversation.journal.transcript);
  ui.tell(`Resumed conversation ${id}.`);
  return accepted(seat.conversation);
}

/** For `run --resume`. With no id, the workspace's last conversation. */
export async function resumeQuietly(context: CommandContext, given?: string): Promise<Seat | Failure> {
  const id = given ?? (await listConversations(context.workspace, 1))[0]?.id;
  if (id === undefined) return failure('unknown-conversation', 'This project has no conversation to resume.');
  return deskOf(context.workspace).switchTo(context, id);
}

export function clear(context: CommandContext): Promise<Accepted | Failure> {
  return reduce(context, 'Clearing', 'Cleared.', ({ conversation, host }) => conversation.clear(host));
}

export function compact(context: CommandContext, input: SlashInput): Promise<Accepted | Failure> {
  const focus = input.arguments ?? '';
  return reduce(context, 'Compacting', 'Compacted.', ({ conversation, host }) =>
    conversation.compact(host, focus),
  );
}

async function reduce(
  context: CommandContext,
  title: string,
  done: string,
  start: (seat: Seat) => Promise<{ ok: true } | Failure>,
): Promise<Accepted | Failure> {
  const seat = await existingSeat(context);
  if (!seat.ok) return seat;
  if (seat.conversation.jobs.isBusy) return BUSY;
  const work = start(seat);
  void work.then(({ ok }) => ok && context.ui.tell(`${done} The catalog is kept.`));
  return attend(context, seat, work, title);
}

/** For a command that has no meaning in a conversation made just for it. */
export async function existingSeat(context: CommandContext): Promise<Seat | Failure> {
  const desk = deskOf(context.workspace);
  return desk.conversation || context.screen?.kind === 'editor'
    ? desk.seat(context)
    : failure('invalid-input', 'This command needs a conversation. Add --resume.');
}

async function conversationsReport(context: CommandContext): Promise<Report> {
  const { workspace } = context;
  const open = deskOf(workspace).conversation?.id;
  const rows = (await listConversations(workspace, LISTED)).map(({ id, written, text = '' }) => ({
    cells: [
      id === open ? [code(id), ' (open)'] : code(id),
      written.toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' }),
      firstWords(text),
    ],
    actions: [{ title: `Resume ${id}`, command: 'resume', input: { arguments: id } }],
  }));
  const none = { markup: [paragraph('This project has no conversation yet.')] };
  return {
    name: 'conversations',
    title: 'Conversations',
    sections: [rows.length > 0 ? { columns: ['Id', 'Last used', 'First prompt'], rows } : none],
    actions: [{ title: 'New conversation', command: 'new' }],
    refresh: () => conversationsReport(context),
  };
}

export function firstWords(text: string): string {
  return cutTo(text.trim().replace(/\s+/g, ' '), 60);
}
