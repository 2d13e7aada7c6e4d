import path from 'node:path';
import { MessageType, type CodeAction } from 'vscode-languageserver';
import { COMMAND_PREFIX } from '../../../shared/commands/table.ts';
import { createFile } from '../../app/create-file.ts';
import type { FileChange } from '../../lint/rule.ts';
import type { Feature } from '../feature.ts';
import type { Session } from '../session.ts';
import { clientCanMake, toWorkspaceEdit } from '../workspace-edit.ts';

const COMMAND = `${COMMAND_PREFIX}finishAction`;

/** What is left of a code action once the client has applied its edit. It is ours, handed back unchanged. */
interface Remainder {
  readonly changes: readonly Exclude<FileChange, { kind: 'edit' }>[];
  readonly show?: string;
}

/** The parts of a code action that make these changes in any editor, and then show a file that is new. */
export function toActionParts(
  session: Session,
  changes: readonly FileChange[],
): Pick<CodeAction, 'edit' | 'command'> {
  const remainder: Remainder = {
    changes: changes
      .filter((change) => change.kind !== 'edit')
      .filter((change) => !clientCanMake(session, change)),
    show: changes.find((change) => change.kind === 'create')?.path,
  };
  const isLeft = remainder.changes.length > 0 || remainder.show !== undefined;
  return {
    edit: remainder.changes.length < changes.length ? toWorkspaceEdit(session, changes) : undefined,
    command: isLeft ? { title: 'Finish', command: COMMAND, arguments: [remainder] } : undefined,
  };
}

export const fileChanges: Feature = (session) => {
  session.internalCommands.set(COMMAND, async (input) => {
    const { changes, show } = input as Remainder;
    for (const change of changes) {
      if (change.kind === 'create') {
        const refusal = await createFile(session.ports.writer, session.store, change.path, change.text);
        if (refusal) return session.showMessage(MessageType.Error, refusal.error.message);
      } else {
        session.moves.makeWhenSaved(change);
        if (session.moves.hasUnsavedBuffers(change.from))
          session.showMessage(MessageType.Info, `${path.basename(change.from)} moves once you have saved.`);
      }
    }
    // Eglot is blocked until it has our answer.
    if (show !== undefined) void session.showFile(show);
  });
  return {};
};
