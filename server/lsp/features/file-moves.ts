import { MessageType } from 'vscode-languageserver';
import { groupBy } from '../../catalog/group.ts';
import type { Move, Renaming } from '../../ide/rename/changes.ts';
import { followUserMoves } from '../../ide/rename/file-moves.ts';
import type { Feature } from '../feature.ts';
import { unlessCancelled, type Session } from '../session.ts';
import { toWorkspaceEdit } from '../workspace-edit.ts';

/** Links follow a file or folder that the user moves in the editor. */
export const fileMoves: Feature = (session) => {
  const { connection, uris, workspaces } = session;
  connection.workspace.onWillRenameFiles(async ({ files }, token) => {
    const moves = files
      .map(({ oldUri, newUri }) => ({ from: uris.entryOf(oldUri), to: uris.entryOf(newUri) }))
      .filter((move): move is Move => move.from !== undefined && move.to !== undefined)
      .filter((move) => !session.moves.takeExpected(move));
    if (moves.length === 0) return null;
    await unlessCancelled(workspaces.allIndexed(), token);
    const renamings = [...groupBy(moves, ({ from }) => workspaces.ownerOf(from))].flatMap(
      ([workspace, group]) => (workspace ? followUserMoves(workspace.indexedSnapshot(), group) : []),
    );
    for (const renaming of renamings) seeToTheRest(session, renaming);
    const changes = renamings.flatMap((renaming) => renaming.changes);
    return changes.length > 0 ? toWorkspaceEdit(session, changes) : null;
  });
  const filters = [{ scheme: 'file', pattern: { glob: '**/*' } }];
  return { workspace: { fileOperations: { willRename: { filters } } } };
};

/** The parts of a renaming that no workspace edit can hold. */
export function seeToTheRest(session: Session, { links = [], warnings = [] }: Renaming): void {
  for (const link of links) session.moves.relinkWhenMoved(link);
  for (const warning of warnings) session.showMessage(MessageType.Warning, warning);
}
