import { rangeOf } from '../../app/positions.ts';
import { foldsOf } from '../../ide/outline.ts';
import type { Feature } from '../feature.ts';

export const folding: Feature = (session) => {
  session.connection.onFoldingRanges(async ({ textDocument }) => {
    const document = (await session.locate(textDocument.uri))?.document;
    if (!document) return null;
    return foldsOf(document).flatMap(({ kind, span }) => {
      const { start, end } = rangeOf(document.file, span);
      // "Fold all regions" is meant for marked regions, so only comments have a kind.
      const fold = { startLine: start.line, endLine: end.line, ...(kind === 'comment' && { kind }) };
      return start.line < end.line ? fold : [];
    });
  });
  return { foldingRangeProvider: true };
};
