import { setTimeout } from 'node:timers/promises';
import { ErrorCodes, ResponseError } from 'vscode-languageserver';
import type { Command } from '../../../shared/commands/command.ts';
import { COMMAND_PREFIX, commands as table, isCommandName } from '../../../shared/commands/table.ts';
import { failure, isFailure, messageOf } from '../../../shared/failure.ts';
import { runCommand } from '../../app/commands/handlers.ts';
import type { Feature } from '../feature.ts';
import { editorInterface } from '../interaction/editor.ts';

/** Eglot is frozen until it has the answer, and gives up after ten seconds. */
const PATIENCE_MILLISECONDS = 3000;

export const commands: Feature = (session) => {
  const { connection, conversations, internalCommands, reports, uris, workspaces } = session;
  connection.onExecuteCommand(async ({ command, arguments: [input] = [] }, token) => {
    const internal = internalCommands.get(command);
    if (internal) return internal(input);
    const name = command.slice(COMMAND_PREFIX.length);
    if (!command.startsWith(COMMAND_PREFIX) || !isCommandName(name)) {
      return new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    }
    const path = typeof input?.uri === 'string' ? uris.pathOf(input.uri) : undefined;
    const workspace = await workspaces.workspaceFor(
      path && (reports.projectOf(path) ?? conversations.projectOf(path) ?? path),
    );
    await workspaces.indexed(workspace);

    const cancel = new AbortController();
    token.onCancellationRequested(() => cancel.abort());
    const ui = editorInterface(session, workspace.project, path);
    const screen = conversations.screenFor(workspace.project);
    const context = { workspace, currentFolder: workspace.project, path, ui, screen, signal: cancel.signal };
    const running = runCommand(name, context, input);
    if ((table[name] as Command).returnsData) return running;

    // Some editors drop a command's result, so the user is told of a refusal.
    const finished = running
      .catch((error) => failure('internal-error', messageOf(error)))
      .then(async (result) => {
        if (isFailure(result)) ui.tell(result.error.message, 'error');
        if (path !== undefined) await reports.refresh(path);
        return result;
      });
    const pending = setTimeout(PATIENCE_MILLISECONDS, { ok: true, pending: true }, { ref: false });
    return session.clientName === 'Eglot' ? Promise.race([finished, pending]) : finished;
  });
  const ids = [...Object.keys(table).map((name) => COMMAND_PREFIX + name), ...internalCommands.keys()];
  return { executeCommandProvider: { commands: ids } };
};
