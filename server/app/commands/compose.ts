import path from 'node:path';
import { failure, type Failure } from '../../../shared/failure.ts';
import { addressOf } from '../../catalog/address.ts';
import { COMPOSER_SUFFIX } from '../../catalog/file-roles.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { draftAt } from '../../syntax/drafts.ts';
import { pinText } from '../../syntax/mentions.ts';
import type { Skill } from '../../syntax/skill.ts';
import { spanAt } from '../../syntax/span.ts';
import { createFile } from '../create-file.ts';
import { rangeOf } from '../positions.ts';
import { projectStateFolder } from '../project-state.ts';
import type { CommandContext } from './context.ts';

/** Opens the workspace's composer, or from a SKILL.md one that starts with that skill. */
export async function compose(context: CommandContext): Promise<{ ok: true; path: string } | Failure> {
  const tried = triedSkill(context);
  if (!tried) return openComposer(context, 'draft', '');
  return tried.ok ? openComposer(context, `try-${tried.skill.rawName}`, `${tried.text} `) : tried;
}

/** For a command given in a SKILL.md, the draft that invokes the saved skill. */
export function triedSkill({
  workspace,
  path: file,
}: CommandContext): { ok: true; skill: Skill; text: string } | Failure | undefined {
  const document = file === undefined ? undefined : workspace.snapshot().documentAt(file);
  if (document?.kind !== 'skill') return undefined;
  const snapshot = workspace.savedSnapshot();
  const skill = snapshot.skillAt(document.file.path);
  if (!skill || skill.loadFault)
    return failure('not-invocable', 'The saved SKILL.md does not load. Mend and save it, then try again.');
  return { ok: true, skill, text: mentionOf(snapshot, skill) };
}

/** Opens a composer whose last draft starts with `opening`. */
export async function openComposer(
  { workspace, ui }: CommandContext,
  name: string,
  opening: string,
): Promise<{ ok: true; path: string } | Failure> {
  const { store, ports } = workspace;
  const stem = path.join(await projectStateFolder(workspace), 'composers', name);
  // A composer that is there keeps its text, so it serves only while its draft still starts that way.
  for (let number = 1; ; number++) {
    const target = `${stem}${number > 1 ? `-${number}` : ''}${COMPOSER_SUFFIX}`;
    await createFile(ports.writer, store, target, opening);
    const file = store.live.read(target);
    if (!file) return failure('unreadable-file', `${target} cannot be read.`);
    if (file.fault) continue;
    if (!`${draftAt(file).text.trimStart()} `.startsWith(opening)) continue;
    void ui.showFile(target, rangeOf(file, spanAt(file.text.length, 0)).end);
    return { ok: true, path: target };
  }
}

/** A skill that the catalog does not hold has no name there, so it is pinned. */
function mentionOf({ catalog }: Snapshot, skill: Skill): string {
  const entry = catalog.bySource(skill.source);
  return entry ? `$${entry.name}` : pinText(skill.rawName, addressOf(skill, skill.rawName));
}
