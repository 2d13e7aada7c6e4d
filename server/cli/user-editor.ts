import { once } from 'node:events';
import path from 'node:path';
import { messageOf } from '../../shared/failure.ts';
import { configurationPaths } from '../app/configuration.ts';
import type { Workspace } from '../app/workspace.ts';
import { splitArguments } from '../syntax/arguments.ts';
import { startProgram } from '../system/programs.ts';
import { UsageError } from './exit.ts';

/** Names the composer to the editor that we start, so that a wrapper which leads back to us is noticed. */
const EDITING_VARIABLE = 'SKILLWRIGHT_EDITING';

/** The `editor` setting, else whichever of `$VISUAL` and `$EDITOR` is not skillwright itself. */
export function editorCommand({ configuration, project, ports }: Workspace, file: string): string[] {
  const { editor } = configuration.settings;
  const candidates = editor ? [editor] : [process.env.VISUAL, process.env.EDITOR];
  const command = candidates
    .map((each = '') => (typeof each === 'string' ? splitArguments(each) : each))
    .find((words) => words.length > 0 && !isOurself(words));
  if (command && process.env[EDITING_VARIABLE] !== file) return command;
  const settings = configurationPaths(project, ports.environment).user;
  throw new UsageError(`Name your real editor in ${settings}, such as "editor": ["nvim"].`);
}

/** Waits for the editor, and says whether it ended well. */
export async function runEditor(
  [program = '', ...options]: readonly string[],
  composer: string,
): Promise<boolean> {
  const env = { ...process.env, [EDITING_VARIABLE]: composer };
  // Ctrl-C, and Ctrl-G in Emacs, reach every process of the terminal. They are meant for the editor.
  const ignore = (): void => {};
  process.on('SIGINT', ignore);
  try {
    const editor = startProgram([program, ...options, composer], { stdio: 'inherit', env });
    const [status] = await once(editor, 'exit');
    return status === 0;
  } catch (error) {
    throw new UsageError(`The editor ${program} could not be started: ${messageOf(error)}`);
  } finally {
    process.off('SIGINT', ignore);
  }
}

function isOurself(words: readonly string[]): boolean {
  return words.includes('edit') && words.some((word) => path.basename(word).startsWith('skillwright'));
}
