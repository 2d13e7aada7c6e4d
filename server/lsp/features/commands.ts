import { ErrorCodes, ResponseError } from 'vscode-languageserver';
import { COMMAND_PREFIX, commands as table, isCommandName } from '../../../shared/commands/table.ts';
import { runCommand } from '../../app/commands/handlers.ts';
import type { Feature } from '../feature.ts';

export const commands: Feature = (session) => {
  session.connection.onExecuteCommand(async ({ command, arguments: [input] = [] }) => {
    const name = command.slice(COMMAND_PREFIX.length);
    if (!command.startsWith(COMMAND_PREFIX) || !isCommandName(name)) {
      return new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    }
    const path = typeof input?.uri === 'string' ? session.uris.pathOf(input.uri) : undefined;
    const workspace = await session.workspaces.workspaceFor(path);
    await session.workspaces.indexed(workspace);
    return runCommand(name, { workspace, currentFolder: workspace.project, path }, input);
  });
  return { executeCommandProvider: { commands: Object.keys(table).map((name) => COMMAND_PREFIX + name) } };
};
