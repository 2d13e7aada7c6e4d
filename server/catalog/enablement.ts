import type { Skill } from '../syntax/skill.ts';
import { relativePath } from './paths.ts';
import type { Root } from './roots.ts';

/** How the disabled list names a skill, so that it outlasts a moved checkout and an upgrade. */
export function enablementKey(project: string, skill: Skill, root: Root): string {
  if (root.origin === 'bundled') return `bundled:${relativePath(root.folder, skill.realPath)}`;
  return root.isInProject ? `project:${relativePath(project, skill.realPath)}` : skill.source;
}
