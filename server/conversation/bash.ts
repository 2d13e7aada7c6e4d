import * as z from 'zod';
import { bashCommand, type RunResult } from '../prepare/processes.ts';
import type { Runtime } from '../prepare/runtime.ts';
import type { ToolResult } from './engine.ts';
import { defineTool, toolError, type Tool } from './tools/tool.ts';

const DEFAULT_SECONDS = 120;
const OUTPUT_BYTES = 1024 * 1024;
const SHOWN_CHARACTERS = 30_000;

/** The shell of an engine that has none. Approval comes before the call. */
export function bashTool(runtime: () => Runtime): Tool {
  return defineTool({
    name: 'Bash',
    description:
      "Runs a Bash command in the project's root, with no input, and returns its output. The user may have to approve it. Nothing that it starts outlives it.",
    input: z.object({
      command: z.string().min(1),
      seconds: z.number().min(1).max(600).optional().describe(`The time limit. Default: ${DEFAULT_SECONDS}.`),
    }),
    async run(_host, { command, seconds = DEFAULT_SECONDS }) {
      const { processes, snapshot, signal } = runtime();
      const request = { command: bashCommand(command), folder: snapshot.project, seconds, signal };
      return resultOf(
        await processes.run({ ...request, outputBytes: OUTPUT_BYTES, truncates: true }),
        seconds,
      );
    },
  });
}

function resultOf({ end, status, stdout, stderr }: RunResult, seconds: number): ToolResult {
  const output = shortened([stdout.trimEnd(), stderr.trimEnd()].filter(Boolean).join('\n'));
  if (end === 'exited' && status === 0) return { text: output || '[No output.]' };
  const ending = {
    exited: `Exit status ${status}`,
    'timed-out': `Ended after ${seconds} seconds`,
    'too-much-output': 'Ended for too much output',
    cancelled: 'Stopped by the user before it had finished',
    'not-started': 'Not started',
  }[end];
  return toolError(`${output}\n[${ending}.]`.trimStart());
}

/** A command's first words say what it did, and its last how that went. */
function shortened(output: string): string {
  if (output.length <= SHOWN_CHARACTERS) return output;
  const half = SHOWN_CHARACTERS / 2;
  // Cut between words, so that no part of a key is left that would not be known for one.
  const head = output.slice(0, half).replace(/(?<=\s)\S{1,500}$/, '');
  const tail = output.slice(-half).replace(/^\S{1,500}(?=\s)/, '');
  return `${head}\n[The middle of the output is left out.]\n${tail}`.toWellFormed();
}
