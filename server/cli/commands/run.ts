import { isFailure } from '../../../shared/failure.ts';
import { runCommand } from '../../app/commands/handlers.ts';
import type { Ports } from '../../app/ports.ts';
import type { TerminalScreen } from '../../conversation/screen.ts';
import { describeCall, plainLines } from '../../conversation/transcript-text.ts';
import { EXIT, UsageError, type ExitStatus } from '../exit.ts';
import { openContext } from '../open.ts';
import { printPart, reportFailure, tell } from '../output.ts';
import { textArgument } from '../text-argument.ts';

export interface RunOptions {
  readonly skill?: string[];
  readonly resume?: string | true;
  readonly mode?: string;
  readonly model?: string;
}

export async function runRun(
  ports: Ports,
  given: string | undefined,
  options: RunOptions,
): Promise<ExitStatus> {
  const { skill: skills, resume } = options;
  // In `run --resume TEXT`, the text was taken for an id.
  const isTextInOption = given === undefined && typeof resume === 'string' && !/^\d{8}\S*$/.test(resume);
  const typed = isTextInOption ? resume : given;
  if (typed === undefined && !skills) throw new UsageError('Give the text of a prompt, or --skill NAME.');
  const text = await textArgument(typed ?? '');
  const context = { ...(await openContext(ports)), screen: terminalScreen() };
  const { deskOf, resumeQuietly } = await import('../../app/conversation/index.ts');
  const desk = deskOf(context.workspace);
  try {
    const seat =
      resume && (await resumeQuietly(context, resume === true || isTextInOption ? undefined : resume));
    let result: unknown = seat;
    for (const name of ['mode', 'model'] as const)
      if (options[name] && !isFailure(result))
        result = await runCommand(name, context, { arguments: options[name] });
    if (!isFailure(result)) result = await runCommand('run', context, { text, skills });
    const { conversation } = desk;
    const { lastPrompt, preferences = {} } = conversation?.history ?? {};
    if (conversation && (lastPrompt || Object.keys(preferences).length > 0))
      tell(`Conversation ${conversation.id}`);
    return isFailure(result) ? reportFailure(result) : EXIT.fine;
  } finally {
    await desk.close(context);
  }
}

/** The reply is the result. Calls go to standard error. */
function terminalScreen(): TerminalScreen {
  let isMidLine = false;
  return {
    kind: 'terminal',
    text(chunk) {
      const text = plainLines(chunk.replaceAll('\r', ''));
      if (text !== '') isMidLine = !text.endsWith('\n');
      printPart(text);
    },
    record(record) {
      if (isMidLine) printPart('\n');
      isMidLine = false;
      if (record.type === 'call') tell(`> ${describeCall(record)}`);
      if (record.type === 'fork') tell(`> Fork, as ${record.role}`);
      if (record.type === 'prompt' && record.session?.fromExcerpt)
        tell('> Continuing from an excerpt of the log');
    },
  };
}
