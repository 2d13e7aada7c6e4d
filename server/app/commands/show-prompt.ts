import type { Failure } from '../../../shared/failure.ts';
import type { Prepared } from '../../prepare/prepare.ts';
import { bullets, codeBlock, ticked } from '../../syntax/markup.ts';
import type { Report } from '../../syntax/report.ts';
import { triedSkill } from './compose.ts';
import type { CommandContext } from './context.ts';
import { prepareSubmission } from './prepare.ts';
import { promptOf, type DraftInput } from './submission.ts';

export async function showPrompt(
  context: CommandContext,
  input: DraftInput,
): Promise<{ ok: true } | Failure> {
  const tried = triedSkill(context);
  if (tried?.ok === false) return tried;
  const found = await promptOf(context, tried ?? input);
  if (!found.ok) return found;
  const prepared = await context.ui.withProgress('Preparing the prompt', ({ signal }) =>
    prepareSubmission({ ...context, signal }, found.submission, { isPreview: true }),
  );
  if (!prepared.ok) return prepared;
  await context.ui.showReport(promptReport(prepared));
  return { ok: true };
}

export function promptReport({
  prompt,
  warnings,
  messages,
}: Pick<Prepared, 'prompt' | 'warnings' | 'messages'>): Report {
  const notes = [...warnings.map(ticked), ...messages.map((message) => [message])];
  const markup = [...(notes.length > 0 ? [bullets(notes)] : []), codeBlock(prompt)];
  return { name: 'prompt', title: 'Prompt', sections: [{ markup }] };
}
