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
  const { typed, skills, resume } = withTextApart(given, options);
  if (typed === undefined && !skills) throw new UsageError('Give the text of a prompt, or --skill NAME.');
  const text = await textArgument(typed ?? '');
  const context = { ...(await openContext(ports)), screen: terminalScreen() };
  const { deskOf, resumeQuietly } = await import('../../app/conversation/index.ts');
  const desk = deskOf(context.workspace);
  try {
    const seat = resume && (await resumeQuietly(context, resume === true ? undefined : resume));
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

/** Without `--`, an option before the text takes it for one of its values. */
function withTextApart(
  typed: string | undefined,
  { skill: skills, resume }: RunOptions,
): { typed?: string; skills?: string[]; resume?: string | true } {
  if (typed !== undefined) return { typed, skills, resume };
  if (typeof resume === 'string' && !/^\d{8}\S*$/.test(resume))
    return { typed: resume, skills, resume: true };
  const [last = ''] = skills?.slice(1).slice(-1) ?? [];
  const isText = last === '-' || /[^\w.:-]/.test(last);
  return isText ? { typed: last, skills: skills?.slice(0, -1), resume } : { skills, resume };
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
