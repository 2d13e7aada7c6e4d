import { DocumentHighlightKind } from 'vscode-languageserver';
import { rangeOf } from '../../app/positions.ts';
import { highlightsAt, usagesAt } from '../../ide/references/usages.ts';
import { indexWords } from '../../ide/references/word-index.ts';
import { toLocation } from '../convert.ts';
import type { Feature } from '../feature.ts';
import { runInSlices, serialised } from '../slices.ts';

export const references: Feature = (session) => {
  const index = serialised(async () => {
    for (const workspace of session.workspaces.all())
      await runInSlices(indexWords(workspace.indexedSnapshot()));
  });
  session.events.on('linted', () => void index());

  session.connection.onReferences(async (params, token) => {
    const cursor = await session.cursorAt(params, 'indexed', token);
    return (cursor && usagesAt(cursor))
      ?.filter(({ isDeclaration }) => !isDeclaration || params.context?.includeDeclaration)
      .map((usage) => toLocation(session, usage));
  });

  session.connection.onDocumentHighlight(async (params, token) => {
    const cursor = await session.cursorAt(params, 'soon', token);
    return (cursor && highlightsAt(cursor))?.map(({ file, span, isDeclaration }) => ({
      range: rangeOf(file, span),
      kind: isDeclaration ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
    }));
  });

  return { referencesProvider: true, documentHighlightProvider: true };
};
