import { CodeActionKind, type CodeAction } from 'vscode-languageserver';
import { lintableDocument } from '../../app/check.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { creationOffers } from '../../ide/actions/create-missing.ts';
import { followUserMoves } from '../../ide/rename/file-moves.ts';
import { fixAllEdits } from '../../lint/fix-all.ts';
import { lintDocument, type Diagnostic } from '../../lint/lint.ts';
import type { FileChange, Offer } from '../../lint/rule.ts';
import { suppressionOffers } from '../../lint/suppress/offers.ts';
import { lineAround } from '../../syntax/span.ts';
import { toDiagnostic } from '../convert.ts';
import type { Session } from '../session.ts';
import type { ActionSource } from './action-source.ts';
import { toActionParts } from './file-changes.ts';

/** A selection may hold any number of findings, and an offer to suppress one parses the file again. */
const MOST_FINDINGS = 20;
const MOST_SUPPRESSED = 5;

/** For the findings on the selected lines, what mends them and then what silences them; and fix all. */
export const quickFixes: ActionSource = (session, { snapshot, document, span }) => {
  const { file } = document;
  if (!lintableDocument(snapshot, file.path)) return [];
  const lines = { start: lineAround(file.text, span.start).start, end: lineAround(file.text, span.end).end };
  const all = lintDocument(snapshot, document);
  const near = all
    .filter((found) => found.span.start <= lines.end && lines.start <= found.span.end)
    .slice(0, MOST_FINDINGS);

  const actions = new Map<string, CodeAction>();
  const add = (found: Diagnostic, { title, changes }: Offer, isPreferred = false): void => {
    const parts = toActionParts(session, withLinksFollowing(session, snapshot, changes));
    // Two findings on a line may have the same way out.
    const key = JSON.stringify([title, parts]);
    const diagnostics = [...(actions.get(key)?.diagnostics ?? []), toDiagnostic(session, found)];
    actions.set(key, { title, kind: CodeActionKind.QuickFix, diagnostics, isPreferred, ...parts });
  };
  for (const found of near) {
    const { fix, offers = [] } = found;
    if (fix?.edits.length)
      add(found, { title: fix.title, changes: [{ kind: 'edit', file, edits: fix.edits }] }, true);
    for (const offer of [...offers, ...creationOffers(snapshot, document, found)]) add(found, offer);
  }
  for (const found of near.slice(0, MOST_SUPPRESSED))
    for (const offer of suppressionOffers(snapshot, document, found)) add(found, offer);

  const edits = all.some(({ fix }) => fix?.edits.length) ? fixAllEdits(snapshot, document) : [];
  const fixAll = { title: 'Fix all that is safe to fix', kind: CodeActionKind.SourceFixAll };
  return [
    ...actions.values(),
    ...(edits.length > 0 ? [{ ...fixAll, ...toActionParts(session, [{ kind: 'edit', file, edits }]) }] : []),
  ];
};

function withLinksFollowing(
  session: Session,
  snapshot: Snapshot,
  changes: readonly FileChange[],
): readonly FileChange[] {
  const moves = changes.filter((change) => change.kind === 'rename');
  if (moves.length < changes.length) return changes;
  const following = followUserMoves(snapshot, moves);
  for (const link of following.links ?? []) session.moves.relinkWhenMoved(link);
  return [...following.changes, ...changes];
}
