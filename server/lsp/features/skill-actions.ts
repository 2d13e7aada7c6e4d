import { CodeActionKind } from 'vscode-languageserver';
import { COMMAND_PREFIX } from '../../../shared/commands/table.ts';
import { attachmentsOf } from '../../catalog/graph.ts';
import { isWithin } from '../../catalog/paths.ts';
import { extractionOffers } from '../../ide/actions/extract.ts';
import { rootFor } from '../../ide/actions/root.ts';
import { displayPath } from '../../ide/describe.ts';
import { folderForNewSkills, freeName } from '../../ide/scaffold.ts';
import { lineAround, touches } from '../../syntax/span.ts';
import { commandAction } from '../command-action.ts';
import type { ActionSource } from './action-source.ts';
import { toActionParts } from './file-changes.ts';

export const extractions: ActionSource = (session, { snapshot, document, span }) =>
  (document.kind === 'skill' ? extractionOffers(snapshot, document.skill, span) : []).map(
    ({ title, changes }) => ({
      title,
      kind: CodeActionKind.RefactorExtract,
      ...toActionParts(session, changes),
    }),
  );

/** On a skill's header, the commands that editors with no menu or lens of ours would otherwise lack. */
export const headerActions: ActionSource = ({ uris }, { snapshot, document, span }) => {
  if (document.kind !== 'skill' || span.start >= document.skill.header.bodyStart) return [];
  const uri = uris.uriOf(document.file.path);
  const name = freeName(snapshot, folderForNewSkills(snapshot), 'new-skill');
  return [
    commandAction('Show skill summary', `${COMMAND_PREFIX}showSkill`, { uri }, CodeActionKind.Source),
    commandAction('New skill', `${COMMAND_PREFIX}newSkill`, { uri, name }, CodeActionKind.Source),
  ];
};

/** For a skill outside every root: on its header, and where another attaches it in vain. */
export const rootActions: ActionSource = ({ uris }, { snapshot, document, span }) => {
  if (document.kind !== 'skill') return [];
  const { skill } = document;
  const line = lineAround(skill.text, span.start);
  const attached = attachmentsOf(snapshot, skill)
    .filter(({ candidates, declaration }) => candidates.length === 0 && touches(line, declaration.span.start))
    .flatMap(({ declaration }) => snapshot.skillsNamed(declaration.name));
  const folders = (span.start < skill.header.bodyStart ? [skill] : attached)
    .filter(({ path }) => !snapshot.rootOf(path) && isWithin(snapshot.project, path))
    .map(({ folder }) => rootFor(snapshot, folder));
  return [...new Set(folders)].map((folder) => {
    const title = `Add \`${displayPath(snapshot, folder) || '.'}\` as a skill root`;
    const kind = attached.length > 0 ? CodeActionKind.QuickFix : CodeActionKind.Refactor;
    return commandAction(title, `${COMMAND_PREFIX}addRoot`, { uri: uris.uriOf(folder) }, kind);
  });
};
