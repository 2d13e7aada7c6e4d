import { CodeActionKind, type CodeAction } from 'vscode-languageserver';
import { lintableDocument } from '../../app/check.ts';
import { lintDocument } from '../../lint/lint.ts';
import type { Offer } from '../../lint/rule.ts';
import { lineAround } from '../../syntax/span.ts';
import { toDiagnostic } from '../convert.ts';
import type { ActionSource } from './action-source.ts';
import { toActionParts } from './file-changes.ts';

/** The fixes and offers of the findings on the selected lines. */
export const quickFixes: ActionSource = (session, { snapshot, document, span }) => {
  const { file } = document;
  if (!lintableDocument(snapshot, file.path)) return [];
  const lines = { start: lineAround(file.text, span.start).start, end: lineAround(file.text, span.end).end };
  return lintDocument(snapshot, document)
    .filter((found) => found.span.start <= lines.end && lines.start <= found.span.end)
    .flatMap((found) => {
      const action = ({ title, changes }: Offer, isPreferred: boolean): CodeAction[] => {
        const diagnostics = [toDiagnostic(session, found)];
        return [
          {
            title,
            kind: CodeActionKind.QuickFix,
            diagnostics,
            isPreferred,
            ...toActionParts(session, changes),
          },
        ];
      };
      const { fix, offers = [] } = found;
      return [
        ...(fix?.edits.length
          ? action({ title: fix.title, changes: [{ kind: 'edit', file, edits: fix.edits }] }, true)
          : []),
        ...offers.flatMap((offer) => action(offer, false)),
      ];
    });
};
