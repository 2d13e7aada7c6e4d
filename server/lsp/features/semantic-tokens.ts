import { SemanticTokensBuilder, SemanticTokensRefreshRequest } from 'vscode-languageserver';
import { rangeOf } from '../../app/positions.ts';
import { tokensOf, type Token } from '../../ide/tokens.ts';
import { textOf } from '../../syntax/span.ts';
import type { Feature } from '../feature.ts';

/** Standard types only, which every theme colours. */
const TYPES: Record<Token['kind'], string> = {
  marker: 'keyword',
  skill: 'class',
  argument: 'parameter',
  variable: 'variable',
  command: 'function',
  inert: 'comment',
};
const MODIFIER_BITS: Record<NonNullable<Token['modifier']>, number> = { declaration: 1, disabled: 2 };
const LEGEND = { tokenTypes: Object.values(TYPES), tokenModifiers: ['declaration', 'deprecated'] };

export const semanticTokens: Feature = (session) => {
  const { connection, capabilities } = session;
  connection.languages.semanticTokens.on(async ({ textDocument }, token) => {
    const located = await session.locate(textDocument.uri, 'soon', token);
    const builder = new SemanticTokensBuilder();
    if (!located) return builder.build();
    const { file } = located.document;
    for (const { kind, span, modifier } of tokensOf(located.snapshot, located.document)) {
      // Few clients take a token of several lines.
      for (const { 0: line, index } of textOf(file.text, span).matchAll(/[^\r\n]+/g)) {
        const { start } = rangeOf(file, { start: span.start + index, end: span.end });
        const type = LEGEND.tokenTypes.indexOf(TYPES[kind]);
        builder.push(start.line, start.character, line.length, type, modifier ? MODIFIER_BITS[modifier] : 0);
      }
    }
    return builder.build();
  });

  if (capabilities.workspace?.semanticTokens?.refreshSupport)
    session.refreshOnceIndexed(SemanticTokensRefreshRequest.type);
  return { semanticTokensProvider: { legend: LEGEND, full: true } };
};
