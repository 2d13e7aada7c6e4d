import { failure, type Failure } from '../../../shared/failure.ts';
import type { Question } from '../../prepare/user-interface.ts';
import type { CommandContext } from '../commands/context.ts';
import type { PluginRequest } from './request.ts';

const CANCEL = 'Cancel';

/** Gives the user's choice. `--yes` takes the last one, and still shows what it agrees to. */
export async function confirm(
  { ui, signal }: CommandContext,
  { isConfirmed }: PluginRequest,
  { message, choices, details }: Question,
): Promise<string | Failure> {
  const answer = isConfirmed
    ? choices.at(-1)
    : await ui.ask({ message, choices: [CANCEL, ...choices], details, signal });
  if (answer === CANCEL) return failure('declined', 'Nothing is changed.');
  if (details && (isConfirmed || answer === undefined)) await ui.showReport(details);
  return (
    answer ??
    failure('unanswered', `${message} There was no answer, so nothing is changed. To agree, add --yes.`)
  );
}
