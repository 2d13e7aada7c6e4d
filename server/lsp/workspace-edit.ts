import path from 'node:path';
import type { TextDocumentEdit, WorkspaceEdit } from 'vscode-languageserver';
import { rangeOf } from '../app/positions.ts';
import { isWithin } from '../catalog/paths.ts';
import { afterMoves, type Move } from '../ide/rename/changes.ts';
import type { FileChange } from '../lint/rule.ts';
import { FILE_START, type TextEdit } from '../syntax/span.ts';
import { fileFromText, type TextFile } from '../syntax/text-file.ts';
import type { Session } from './session.ts';

type DocumentChange = NonNullable<WorkspaceEdit['documentChanges']>[number];

export function clientCanMake({ capabilities }: Session, { kind }: FileChange): boolean {
  return (
    kind === 'edit' || (capabilities.workspace?.workspaceEdit?.resourceOperations?.includes(kind) ?? false)
  );
}

/** Those of the changes that the client can make. `features/file-changes.ts` sees to the rest. */
export function toWorkspaceEdit(session: Session, changes: readonly FileChange[]): WorkspaceEdit {
  const documentChanges = changes
    .filter((change) => clientCanMake(session, change))
    .flatMap((change) => toDocumentChanges(session, change, changes));
  const support = session.capabilities.workspace?.workspaceEdit;
  // Neovim names only its resource operations, which cannot come in any other form.
  if (support?.documentChanges || support?.resourceOperations?.length) return { documentChanges };
  const edits = documentChanges.flatMap((change) =>
    'edits' in change ? [[change.textDocument.uri, change.edits]] : [],
  );
  return { changes: Object.fromEntries(edits) };
}

/** The same changes with the moves in front, and each edit in its file at the new place. */
export function withMovesFirst(changes: readonly FileChange[]): FileChange[] {
  const moves = changes.filter((change) => change.kind === 'rename');
  const edits = changes
    .filter((change) => change.kind === 'edit')
    .map((edit) => ({ ...edit, file: { ...edit.file, path: afterMoves(moves, edit.file.path) } }));
  return [...moves, ...edits];
}

function filesEditedBy(changes: readonly FileChange[]): TextFile[] {
  return changes.flatMap((change) => (change.kind === 'edit' ? change.file : []));
}

function toDocumentChanges(
  session: Session,
  change: FileChange,
  all: readonly FileChange[],
): DocumentChange[] {
  const { uris } = session;
  switch (change.kind) {
    case 'edit':
      return [toDocumentEdit(session, change.file, change.edits)];
    case 'create':
      return [
        { kind: 'create', uri: uris.uriOf(change.path) },
        toDocumentEdit(session, fileFromText(change.path, ''), [{ span: FILE_START, text: change.text }]),
      ];
    case 'rename': {
      const editedBefore = filesEditedBy(all.slice(0, all.indexOf(change)));
      return stepsOf(session, change, all).map((step) => {
        session.moves.expect(step, editedBefore);
        return { kind: 'rename', oldUri: uris.uriOf(step.from), newUri: uris.uriOf(step.to) };
      });
    }
  }
}

function toDocumentEdit(session: Session, file: TextFile, edits: readonly TextEdit[]): TextDocumentEdit {
  const uri = session.uris.uriOf(file.path);
  return {
    textDocument: { uri, version: session.buffers.get(uri)?.version ?? null },
    edits: edits.map(({ span, text }) => ({ range: rangeOf(file, span), newText: text })),
  };
}

/**
 * Helix follows a file that moves, but leaves the buffers of a folder at paths where they can no longer be saved.
 * So each file that has a buffer steps out of the folder, and into it again once that has moved.
 */
function stepsOf(session: Session, move: Move, all: readonly FileChange[]): Move[] {
  if (session.clientName !== 'helix') return [move];
  const edited = filesEditedBy(all).map((file) => file.path);
  const buffers = session.buffers.keys().flatMap((uri) => session.uris.pathOf(uri) ?? []);
  const files = [...new Set([...buffers, ...edited])].filter(
    (file) => file !== move.from && isWithin(move.from, file) && session.store.saved.kindOf(file),
  );
  const aside = (file: string, index: number): string => `${move.to}.moving-${index}-${path.basename(file)}`;
  return [
    ...files.map((file, index) => ({ from: file, to: aside(file, index) })),
    move,
    ...files.map((file, index) => ({ from: aside(file, index), to: afterMoves([move], file) })),
  ];
}
