import { rangeOf } from '../../app/positions.ts';
import { linksOf } from '../../ide/definition.ts';
import { toLocation } from '../convert.ts';
import type { Feature } from '../feature.ts';

export const documentLinks: Feature = (session) => {
  session.connection.onDocumentLinks(async ({ textDocument }, token) => {
    const located = await session.locate(textDocument.uri, 'indexed', token);
    if (!located) return null;
    return linksOf(located.snapshot, located.document).map(({ span, target }) => {
      const { uri, range } = toLocation(session, target);
      const fragment = range.start.line > 0 ? `#L${range.start.line + 1}` : '';
      return { range: rangeOf(located.document.file, span), target: uri + fragment };
    });
  });
  return { documentLinkProvider: {} };
};
