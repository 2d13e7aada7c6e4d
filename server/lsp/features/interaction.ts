import { ANSWER_COMMAND } from '../interaction/questions.ts';
import { COMMAND_PREFIX } from '../../../shared/commands/table.ts';
import type { Feature } from '../feature.ts';

/** The commands that only the actions of questions and reports carry. */
export const interaction: Feature = (session) => {
  session.internalCommands.set(ANSWER_COMMAND, (input) => {
    const { id, choice } = input as { id: number; choice: string };
    session.questions.answer(id, choice);
  });
  session.internalCommands.set(`${COMMAND_PREFIX}open`, (input) => {
    const { path, line } = input as { path: string; line?: number };
    void session.showFile(path, line === undefined ? undefined : { line, character: 0 });
  });
  return {};
};
