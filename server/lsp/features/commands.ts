import { ErrorCodes, ResponseError } from 'vscode-languageserver';
import { COMMAND_PREFIX, commands as table, isCommandName } from '../../../shared/commands/table.ts';
import { runCommand } from '../../app/commands/handlers.ts';
import type { Feature } from '../feature.ts';

export const commands: Feature = (session) => {
  session.connection.onExecuteCommand(async ({ command, arguments: [input] = [] }) => {
    const internal = session.internalCommands.get(command);
    if (internal) return internal(input);
    const name = command.slice(COMMAND_PREFIX.length);
    if (!command.startsWith(COMMAND_PREFIX) || !isCommandName(name)) {
      return new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    }
    const path = typeof input?.uri === 'string' ? session.uris.pathOf(input.uri) : undefined;
    const workspace = await session.workspaces.workspaceFor(path);
    await session.workspaces.indexed(workspace);
    return runCommand(name, { workspace, currentFolder: workspace.project, path }, input);
  });
  const ids = [
    ...Object.keys(table).map((name) => COMMAND_PREFIX + name),
    ...session.internalCommands.keys(),
  ];
  return { executeCommandProvider: { commands: ids } };
};
