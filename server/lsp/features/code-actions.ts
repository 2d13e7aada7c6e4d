import { offsetOf } from '../../app/positions.ts';
import type { Feature } from '../feature.ts';
import type { ActionSource } from './action-source.ts';
import { quickFixes } from './quick-fixes.ts';

const SOURCES: readonly ActionSource[] = [quickFixes];

export const codeActions: Feature = (session) => {
  session.connection.onCodeAction(async ({ textDocument, range, context: { only } }) => {
    const located = await session.locate(textDocument.uri);
    if (!located) return null;
    const { file } = located.document;
    const span = { start: offsetOf(file, range.start), end: offsetOf(file, range.end) };
    return SOURCES.flatMap((source) => source(session, { ...located, span })).filter(
      ({ kind = '' }) => !only || only.some((wanted) => wanted === '' || `${kind}.`.startsWith(`${wanted}.`)),
    );
  });
  return { codeActionProvider: true };
};
