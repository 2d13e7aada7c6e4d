import type { CodeAction, Range } from 'vscode-languageserver';
import { offsetOf } from '../../app/positions.ts';
import type { Feature } from '../feature.ts';
import type { Located, Session } from '../session.ts';
import type { ActionSource } from './action-source.ts';
import { draftActions, mentionActions, trySkillAction } from './composer-actions.ts';
import { pageActions, sendActions } from './conversation.ts';
import { quickFixes } from './quick-fixes.ts';
import { extractions, headerActions, rootActions } from './skill-actions.ts';

const SOURCES: readonly ActionSource[] = [
  quickFixes,
  mentionActions,
  sendActions,
  draftActions,
  extractions,
  rootActions,
  trySkillAction,
  headerActions,
];

export const codeActions: Feature = (session) => {
  session.connection.onCodeAction(async ({ textDocument, range, context: { only } }, token) => {
    const located = await session.locate(textDocument.uri, 'soon', token);
    const path = session.uris.pathOf(textDocument.uri) ?? '';
    const actions = [
      ...session.questions.actions(),
      ...session.reports.actionsAt(path, range),
      ...pageActions(session, path, located),
      ...(located ? actionsIn(session, located, range) : []),
    ];
    return actions.filter(
      ({ kind = '' }) => !only || only.some((wanted) => wanted === '' || `${kind}.`.startsWith(`${wanted}.`)),
    );
  });
  const codeActionKinds = ['', 'quickfix', 'refactor', 'refactor.extract', 'source', 'source.fixAll'];
  return { codeActionProvider: { codeActionKinds } };
};

function actionsIn(session: Session, located: Located, range: Range): CodeAction[] {
  const { file } = located.document;
  const span = { start: offsetOf(file, range.start), end: offsetOf(file, range.end) };
  return SOURCES.flatMap((source) => source(session, { ...located, span }));
}
