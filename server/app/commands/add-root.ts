import path from 'node:path';
import { failure, type Failure } from '../../../shared/failure.ts';
import { projectSettings } from '../../../shared/settings.ts';
import { isWithin, relativePath } from '../../catalog/paths.ts';
import { rootFor } from '../../ide/actions/root.ts';
import { configurationPaths } from '../configuration.ts';
import { updateStored } from '../stored-json.ts';
import type { CommandContext } from './context.ts';

/** Takes the folder itself, or the file of a skill in it. */
export async function addRoot({
  workspace,
  path: given,
  ui,
}: CommandContext): Promise<{ ok: true; root: string } | Failure> {
  const { project, ports, store } = workspace;
  const snapshot = workspace.snapshot();
  const real = given === undefined ? undefined : ports.disk.realPath(given);
  const document = real === undefined ? undefined : snapshot.documentAt(real);
  const folder = document && 'skill' in document ? rootFor(snapshot, document.skill.folder) : real;
  if (folder === undefined || ports.disk.kindOf(folder) !== 'folder')
    return failure('invalid-input', 'A root must be a folder that exists.');

  const files = configurationPaths(project, ports.environment);
  if (!isWithin(project, folder))
    return failure(
      'invalid-input',
      `${folder} lies outside the project. Add it to \`roots\` in ${files.user}.`,
    );
  const root = relativePath(project, folder) || '.';
  if (snapshot.rootOf(folder)) {
    ui.tell(`The skills in ${root} are in the catalog already.`);
    return { ok: true, root };
  }
  const refusal = await updateStored(ports.writer, files.project, projectSettings, (current) => ({
    ...(current ?? { version: 1 as const }),
    roots: [...(current?.roots ?? []), root],
  }));
  if (refusal) return refusal;
  store.refreshWritten(files.project);
  await workspace.reloadConfiguration();
  ui.tell(`Added ${root} to the roots in ${path.relative(project, files.project)}.`);
  return { ok: true, root };
}
