import path from 'node:path';
import { childPath } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { SKILL_FILE_NAME } from '../../syntax/skill.ts';
import { toEditChanges, type Move, type Renaming, type Replacement } from './changes.ts';
import { followMoves } from './paths.ts';
import { linksFollowing, renameInText } from './skill.ts';

/**
 * What has to change when the user moves files. A skill that was named after its folder
 * takes the folder's new name, where it can have that.
 */
export function followUserMoves(snapshot: Snapshot, moves: readonly Move[]): Renaming {
  const replacements: Replacement[] = [];
  const warnings: string[] = [];
  for (const move of moves) {
    const skill = snapshot.files.list(move.from) && snapshot.skillAt(childPath(move.from, SKILL_FILE_NAME));
    const newName = path.basename(move.to);
    if (skill?.rawName !== path.basename(move.from) || newName === skill.rawName) continue;
    const renamed = renameInText(snapshot, [skill], newName, moves);
    if (renamed.ok) replacements.push(...renamed.replacements);
    else warnings.push(`The skill keeps the name \`${skill.rawName}\`: ${renamed.error.message}`);
    if (renamed.ok) warnings.push(...renamed.warnings);
  }
  const links = linksFollowing(snapshot, moves);
  const changes = toEditChanges([...replacements, ...followMoves(snapshot, [...moves, ...links])]);
  return { ok: true, changes, links, warnings };
}
