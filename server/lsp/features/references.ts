import { DocumentHighlightKind } from 'vscode-languageserver';
import { rangeOf } from '../../app/positions.ts';
import { highlightsAt, usagesAt } from '../../ide/references/usages.ts';
import { toLocation } from '../convert.ts';
import type { Feature } from '../feature.ts';

export const references: Feature = (session) => {
  session.connection.onReferences(async (params, token) => {
    const cursor = await session.cursorAt(params, 'indexed', token);
    return (cursor && usagesAt(cursor))
      ?.filter(({ isDeclaration }) => !isDeclaration || params.context?.includeDeclaration)
      .map((usage) => toLocation(session, usage));
  });

  session.connection.onDocumentHighlight(async (params) => {
    const cursor = await session.cursorAt(params);
    return (cursor && highlightsAt(cursor))?.map(({ file, span, isDeclaration }) => ({
      range: rangeOf(file, span),
      kind: isDeclaration ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
    }));
  });

  return { referencesProvider: true, documentHighlightProvider: true };
};
