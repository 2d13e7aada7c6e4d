import path from 'node:path';
import { LSPErrorCodes, MessageType, ResponseError } from 'vscode-languageserver';
import { failure, type Failure } from '../../../shared/failure.ts';
import { rangeOf } from '../../app/positions.ts';
import { skillAt } from '../../catalog/documents.ts';
import { isWithin } from '../../catalog/paths.ts';
import type { Move } from '../../ide/rename/changes.ts';
import { renamableAt } from '../../ide/rename/rename.ts';
import type { FileChange } from '../../lint/rule.ts';
import { SKILL_FILE_NAME } from '../../syntax/skill.ts';
import type { Feature } from '../feature.ts';
import { unlessCancelled, type Session } from '../session.ts';
import { clientCanMake, toWorkspaceEdit, withMovesFirst } from '../workspace-edit.ts';
import { seeToTheRest } from './file-moves.ts';

export const rename: Feature = (session) => {
  const { connection, workspaces } = session;
  const refuse = ({ error }: Failure): ResponseError =>
    new ResponseError(LSPErrorCodes.RequestFailed, error.message);

  connection.onPrepareRename(async (params, token) => {
    const cursor = await session.cursorAt(params, 'indexed', token);
    const found = cursor && renamableAt(cursor);
    if (!found) return null;
    return found.ok
      ? { range: rangeOf(cursor.document.file, found.span), placeholder: found.name }
      : refuse(found);
  });

  connection.onRenameRequest(async (params, token) => {
    await unlessCancelled(workspaces.allIndexed(), token);
    const cursor = await session.cursorAt(params, 'indexed', token);
    const found = cursor && renamableAt(cursor);
    if (!found) return null;
    const snapshots = workspaces.all().map((workspace) => workspace.indexedSnapshot());
    const renaming = found.ok ? found.renameTo(params.newName, snapshots) : found;
    if (!renaming.ok) return refuse(renaming);
    if (
      renaming.changes.some((change) => change.kind === 'rename' && !session.store.saved.kindOf(change.from))
    )
      return refuse(failure('not-renamable', 'Save the skill first, as its folder does not exist yet.'));
    for (const change of renaming.changes) {
      if (change.kind === 'rename' && !clientCanMake(session, change))
        moveOnceSaved(session, change, renaming.changes);
    }
    seeToTheRest(session, renaming);
    const { changes } = renaming;
    return toWorkspaceEdit(session, session.options.movesFirst ? withMovesFirst(changes) : changes);
  });

  // The protocol allows options only towards a client that can prepare.
  const canPrepare = session.capabilities.textDocument?.rename?.prepareSupport;
  return { renameProvider: canPrepare ? { prepareProvider: true } : true };
};

/** Until the edits in the folder are saved, the user may still decline or undo them. */
function moveOnceSaved(session: Session, move: Move, changes: readonly FileChange[]): void {
  const { saved } = session.store;
  const newName = path.basename(move.to);
  const before = changes.flatMap((change) =>
    change.kind === 'edit' && isWithin(move.from, change.file.path)
      ? { file: change.file.path, version: saved.read(change.file.path) }
      : [],
  );
  session.moves.makeWhenSaved(
    move,
    () =>
      skillAt(saved, path.join(move.from, SKILL_FILE_NAME))?.metadata.name === newName &&
      before.every(({ file, version }) => saved.read(file) !== version),
  );
  session.showMessage(MessageType.Info, `Save the changed files, and the folder is renamed to ${newName}.`);
}
