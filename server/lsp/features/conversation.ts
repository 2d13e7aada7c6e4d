import { basename, dirname } from 'node:path';
import { CodeActionKind, type CodeAction } from 'vscode-languageserver';
import { COMMAND_PREFIX } from '../../../shared/commands/table.ts';
import { rangeOf } from '../../app/positions.ts';
import { COMPOSER_SUFFIX, roleOf } from '../../catalog/file-roles.ts';
import { draftAt } from '../../syntax/drafts.ts';
import { commandAction } from '../command-action.ts';
import type { Feature } from '../feature.ts';
import type { Located, Session } from '../session.ts';
import type { ActionSource } from './action-source.ts';

export const conversation: Feature = ({ connection, conversations, events }) => {
  events.on('buffer', (path) => {
    if (path.toLowerCase().endsWith(COMPOSER_SUFFIX)) conversations.markQueued();
  });
  connection.onShutdown(() => conversations.closeAll());
  return {};
};

export const sendActions: ActionSource = ({ conversations, uris }, { workspace, document, span }) => {
  if (document.kind !== 'composer') return [];
  const { file } = document;
  const draft = draftAt(file, span.start);
  const uri = uris.uriOf(file.path);
  const input = { uri, line: rangeOf(file, span).start.line };
  const { isRunning, isBusy, hasFailed } = conversations.activityIn(workspace.project) ?? {};
  const queued = conversations.queuedIn(file).find((each) => each.draft === draft);
  const isEmpty = draft.text.trim() === '';
  const whileBusy = queued ? 'Send (update the queue)' : 'Send (queue it)';
  const title = isEmpty ? 'Send the last draft again' : isBusy ? whileBusy : 'Send';
  return [
    ...(!isEmpty || hasFailed ? [commandAction(title, `${COMMAND_PREFIX}send`, input)] : []),
    ...(isRunning ? [commandAction('Stop', `${COMMAND_PREFIX}stop`, input)] : []),
    ...(queued
      ? [
          commandAction('Remove from the queue', `${COMMAND_PREFIX}queue`, {
            uri,
            arguments: `remove ${queued.id}`,
          }),
        ]
      : []),
  ];
};

/** For a file that is no document of ours: Stop in a transcript, and a way to hand any page to the engine. */
export function pageActions(
  { conversations, uris, workspaces }: Session,
  path: string,
  located?: Located,
): CodeAction[] {
  const input = { uri: uris.uriOf(path) };
  const project = conversations.projectOf(path);
  if (project !== undefined) {
    return conversations.activityIn(project)?.isRunning
      ? [commandAction('Stop', `${COMMAND_PREFIX}stop`, input)]
      : [];
  }
  if (located || roleOf(dirname(path), basename(path)) !== 'markdown') return [];
  if (!workspaces.ownerOf(path)?.configuration.settings.engine) return [];
  return [
    commandAction('Implement this file with…', `${COMMAND_PREFIX}implement`, input, CodeActionKind.Refactor),
  ];
}
