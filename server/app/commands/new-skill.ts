import path from 'node:path';
import { failure, messageOf, type Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { relativePath } from '../../catalog/paths.ts';
import { refuseInvalidName, refuseTakenName } from '../../ide/new-name.ts';
import { folderForNewSkills, scaffold } from '../../ide/scaffold.ts';
import { SKILL_FILE_NAME } from '../../syntax/skill.ts';
import { createFile } from '../create-file.ts';
import type { CommandContext } from './context.ts';

export interface NewSkill {
  readonly name: string;
  readonly description?: string;
  /** The folder to put it in, in place of the usual one. */
  readonly folder?: string;
}

/** Where the cursor starts: on the description, which decides whether a model ever picks the skill. */
const DESCRIPTION_START = { line: 2, character: 'description: '.length };

export async function newSkill(
  context: CommandContext,
  { name, description, folder }: NewSkill,
): Promise<{ ok: true; path: string } | Failure> {
  const { workspace, currentFolder, ui } = context;
  const snapshot = workspace.snapshot();
  const refusal = refuseInvalidName(name) ?? refuseTakenName(snapshot, name);
  if (refusal) return refusal;
  if ((description?.length ?? 0) > LIMITS.descriptionLength)
    return failure('invalid-input', `A description can have at most ${LIMITS.descriptionLength} characters.`);

  const file = path.join(folder ?? folderForNewSkills(snapshot), name, SKILL_FILE_NAME);
  const unwritten = await createFile(
    workspace.ports.writer,
    workspace.store,
    file,
    scaffold(name, description),
  );
  if (unwritten) return unwritten;
  await linkForClaude(context, path.dirname(file));
  await ui.showFile(file, DESCRIPTION_START);
  return { ok: true, path: relativePath(currentFolder, file) };
}

/** Claude Code alone does not read `.agents/skills`. It follows a link in its own root. */
async function linkForClaude({ workspace, ui }: CommandContext, folder: string): Promise<void> {
  const { project, ports, store } = workspace;
  const link = path.join(project, '.claude', 'skills', path.basename(folder));
  if (path.dirname(folder) !== path.join(project, '.agents', 'skills') || ports.disk.kindOf(link)) return;
  try {
    await ports.writer.link(link, folder);
    store.refreshWritten(link);
    ui.tell(`Linked ${relativePath(project, link)} to the new skill, for Claude Code.`);
  } catch (error) {
    ui.tell(
      `Claude Code will not find the new skill, as it could not be linked: ${messageOf(error)}`,
      'warning',
    );
  }
}
