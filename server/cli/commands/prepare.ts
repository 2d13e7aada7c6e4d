import type { Failure } from '../../../shared/failure.ts';
import type { CommandContext } from '../../app/commands/context.ts';
import { prepareCall, prepareSubmission, summarisePrepared } from '../../app/commands/prepare.ts';
import { promptOf } from '../../app/commands/submission.ts';
import type { Ports } from '../../app/ports.ts';
import type { Prepared } from '../../prepare/prepare.ts';
import { EXIT, UsageError, type ExitStatus } from '../exit.ts';
import { openContext } from '../open.ts';
import { print, printable, printJson, reportFailure } from '../output.ts';
import { textArgument } from '../text-argument.ts';

export interface PrepareCommandOptions {
  readonly json?: boolean;
  readonly origin: 'user' | 'model';
  readonly skill?: string;
  readonly arguments?: string;
}

export async function runPrepare(
  ports: Ports,
  text: string | undefined,
  { json, origin, skill, arguments: given }: PrepareCommandOptions,
): Promise<ExitStatus> {
  if ((text === undefined) === (skill === undefined))
    throw new UsageError('Give either the text of a prompt or --skill NAME.');
  if (skill === undefined && (origin === 'model' || given !== undefined))
    throw new UsageError('--origin model and --arguments need --skill NAME.');
  const context = await openContext(ports);
  const prepared = await (skill === undefined
    ? prepareText(context, await textArgument(text as string))
    : prepareCall(context, { name: skill, arguments: given, origin }));
  if (!prepared.ok) return reportFailure(prepared, json);

  for (const warning of prepared.warnings) context.ui.tell(warning, 'warning');
  for (const message of prepared.messages) context.ui.tell(message);
  if (json) printJson(summarisePrepared(prepared));
  // A pipe gets the exact prompt. A terminal gets no escape sequence from a skill.
  else print(process.stdout.isTTY ? prepared.prompt.replace(/[^\n\t]+/g, printable) : prepared.prompt);
  return EXIT.fine;
}

async function prepareText(context: CommandContext, text: string): Promise<Prepared | Failure> {
  const found = await promptOf(context, { text });
  return found.ok ? prepareSubmission(context, found.submission) : found;
}
