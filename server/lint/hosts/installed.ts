import { targetKindOf } from '../../catalog/files.ts';
import { childPath, compareCodePoints, isWithin } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { fieldOf } from '../../syntax/header.ts';
import { SKILL_FILE_NAME, type Skill } from '../../syntax/skill.ts';

/**
 * Every file below a folder that some agent might take for a skill.
 * Agents follow links and mostly ignore `.gitignore`, so this search is wider than the catalog's.
 */
export function skillFilesBelow(snapshot: Snapshot, top: string): Skill[] {
  const { files } = snapshot;
  const skills: Skill[] = [];
  const realTop = files.realPath(top) ?? top;
  const entered = new Set<string>();
  // It grows while it is read. Breadth first, so a folder is reached by its shortest path.
  const pending = [{ folder: top, real: realTop, isInSkill: false }];
  for (const { folder, real, isInSkill: isBelowSkill } of pending) {
    const listing = entered.has(real) ? undefined : files.list(folder);
    entered.add(real);
    const isInSkill = isBelowSkill || (listing?.has(SKILL_FILE_NAME) ?? false);
    for (const [name, kind] of listing ?? []) {
      const entry = childPath(folder, name);
      if (name === SKILL_FILE_NAME || (!isInSkill && /\.md$/i.test(name))) {
        const skill = snapshot.skillAt(entry);
        if (skill && (name === SKILL_FILE_NAME || fieldOf(skill.header, 'description'))) skills.push(skill);
      } else if (name !== '.git' && targetKindOf(files, entry) === 'folder') {
        const target = kind === 'link' ? (files.realPath(entry) ?? entry) : childPath(real, name);
        // A link to a folder above the root would lead through the whole project, or the whole disk.
        if (!isWithin(target, realTop)) pending.push({ folder: entry, real: target, isInSkill });
      }
    }
  }
  return skills.sort((a, b) => compareCodePoints(a.path, b.path));
}
