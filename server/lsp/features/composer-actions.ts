import { CodeActionKind, type CodeAction } from 'vscode-languageserver';
import { COMMAND_PREFIX } from '../../../shared/commands/table.ts';
import { rangeOf } from '../../app/positions.ts';
import { openRuntime } from '../../app/runtime.ts';
import { addressOf } from '../../catalog/address.ts';
import { mentionAt } from '../../ide/composer/mention-at.ts';
import { displayPath } from '../../ide/describe.ts';
import { namesakeOf, readComposer } from '../../plan/composer.ts';
import { runsCommands } from '../../prepare/preview.ts';
import { NOBODY } from '../../prepare/user-interface.ts';
import { pinText } from '../../syntax/mentions.ts';
import { slashCommandOf } from '../../syntax/slash.ts';
import { commandAction } from '../command-action.ts';
import { toWorkspaceEdit } from '../workspace-edit.ts';
import type { ActionSource } from './action-source.ts';
import { REBIND_COMMAND } from './bindings.ts';

export const draftActions: ActionSource = ({ uris }, { workspace, snapshot, document, span }) => {
  const { file } = document;
  if (document.kind !== 'composer') return [];
  const { draft } = readComposer(snapshot, file, span.start);
  if (draft.text.trim() === '' || slashCommandOf(draft.text)) return [];
  const input = { uri: uris.uriOf(file.path), line: rangeOf(file, span).start.line };
  // The saved skills are what will run, and they may hold commands that an open buffer does not.
  const planned = snapshot.isIndexed
    ? readComposer(workspace.savedSnapshot(), file, span.start).plan()
    : undefined;
  const mayRun = !planned || (planned.ok && runsCommands(openRuntime({ workspace, ui: NOBODY }), planned));
  return [
    commandAction('Show plan', `${COMMAND_PREFIX}showPlan`, input),
    commandAction(
      mayRun ? 'Show prompt (runs commands)' : 'Show prompt',
      `${COMMAND_PREFIX}showPrompt`,
      input,
    ),
  ];
};

export const mentionActions: ActionSource = (session, { snapshot, document, span }) => {
  const found = mentionAt({ snapshot, document, offset: span.start });
  if (!found || found.draft.isSent) return [];
  const { mention, inFile } = found;
  const { file } = document;
  const uri = session.uris.uriOf(file.path);
  const actions: CodeAction[] = [];

  const namesake = namesakeOf(snapshot, mention);
  if (namesake) {
    const title = `Rebind ${mention.name} to ${displayPath(snapshot, namesake.path)}`;
    actions.push(commandAction(title, REBIND_COMMAND, { uri, name: mention.name, source: namesake.source }));
  }
  if (!mention.skill) return actions;
  const name = snapshot.nameOf(mention.skill);
  if (mention.state === 'unavailable' && mention.reason === 'disabled')
    actions.push(commandAction(`Enable ${name}`, `${COMMAND_PREFIX}enable`, { uri, name }));
  if (mention.state === 'available' && mention.by !== 'pin') {
    const edits = [{ span: inFile(mention.span), text: pinText(name, addressOf(mention.skill, name)) }];
    const edit = toWorkspaceEdit(session, [{ kind: 'edit', file, edits }]);
    actions.push({ title: 'Pin in text', kind: CodeActionKind.RefactorRewrite, edit });
  }
  return actions;
};

export const trySkillAction: ActionSource = ({ uris }, { document }) => {
  const skill = document.kind === 'skill' ? document.skill : undefined;
  if (!skill || skill.loadFault || !skill.metadata.userInvocable) return [];
  const input = { uri: uris.uriOf(skill.path) };
  // It mends nothing, so it must not be taken for the fix of a finding.
  return [commandAction('Try this skill', `${COMMAND_PREFIX}compose`, input, CodeActionKind.Refactor)];
};
