import type { CommandInput, CommandName } from '../../../shared/commands/table.ts';
import { failure, type Failure } from '../../../shared/failure.ts';
import type { SentDraft } from '../../conversation/records.ts';
import { draftsOf } from '../../syntax/drafts.ts';
import { slashCommandOf } from '../../syntax/slash.ts';
import type { CommandContext } from '../commands/context.ts';
import { findSlashCommand } from '../commands/slash.ts';
import { submissionOf } from '../commands/submission.ts';
import { hasChanged, markSent } from './composer.ts';
import { deskOf } from './desk.ts';
import { submit } from './submit.ts';

/** Runs a row of the command table. */
export type Dispatcher = (name: CommandName, context: CommandContext, input: unknown) => Promise<unknown>;

const EMPTY = failure('invalid-input', 'There is nothing to send.');

export async function send(
  context: CommandContext,
  input: CommandInput<'send'>,
  dispatch: Dispatcher,
): Promise<unknown> {
  const found = submissionOf(context, input);
  if (!found.ok) return found;
  const { submission, from } = found;
  const text = submission.text.trim();
  const composer = from && { path: from.file.path, index: draftsOf(from.file).indexOf(from.draft), text };
  const { failed } = deskOf(context.workspace);
  const retry =
    failed && failed.composer?.path === composer?.path && !hasChanged(context, failed) ? failed : undefined;
  // After a failure the cursor is below the separator, and Send there means "again".
  if (text === '' || (from?.draft.isSent && text === retry?.text))
    return retry ? submit(context, retry) : EMPTY;
  return handIn(
    context,
    { text, bindings: Object.fromEntries(submission.bindings ?? []), composer },
    dispatch,
  );
}

export async function run(
  context: CommandContext,
  { text, skills = [] }: CommandInput<'run'>,
  dispatch: Dispatcher,
): Promise<unknown> {
  if (skills.length > 0) return submit(context, { text, selected: skills });
  return text.trim() === '' ? EMPTY : handIn(context, { text }, dispatch);
}

export async function stop({
  workspace,
  ui,
}: CommandContext): Promise<{ ok: true; stopped: boolean } | Failure> {
  const { conversation } = deskOf(workspace);
  const stopped = conversation?.jobs.isRunning ?? false;
  if (stopped) await conversation?.jobs.stop();
  else ui.tell('Nothing is running.');
  return { ok: true, stopped };
}

async function handIn(context: CommandContext, draft: SentDraft, dispatch: Dispatcher): Promise<unknown> {
  const slash = slashCommandOf(draft.text);
  if (!slash) return submit(context, draft);
  const found = findSlashCommand(slash, context.workspace.savedSnapshot().catalog);
  if (!found.ok) return found;
  markSent(context, draft);
  return dispatch(found.name, { ...context, draft }, { arguments: slash.arguments });
}
