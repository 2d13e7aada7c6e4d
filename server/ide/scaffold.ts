import path from 'node:path';
import { stringify } from 'yaml';
import { isWithin } from '../catalog/paths.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { SKILL_FILE_NAME, type Skill } from '../syntax/skill.ts';
import { refuseInvalidName, refuseTakenName } from './new-name.ts';

/** `fields` are more header lines. */
export function skillText(
  name: string,
  description: string,
  body: string,
  fields: readonly string[] = [],
): string {
  // The older YAML quotes more, and some hosts still read that.
  const header = stringify(
    { name, description: description.trim().replace(/\s+/g, ' ') },
    { lineWidth: 0, version: '1.1' },
  );
  return `---\n${header}${fields.map((field) => `${field}\n`).join('')}---\n\n${body}\n`;
}

/** A skill to start from, which every host loads as it is. */
export function scaffold(name: string, description?: string): string {
  const words = name.replaceAll('-', ' ');
  const body = `# ${words[0]?.toUpperCase()}${words.slice(1)}\n\nWrite the steps that the agent should follow.`;
  return skillText(name, description?.trim() || `Use when the user asks for help with ${words}.`, body);
}

/** Where new skills go: `skills/` in a repository that only publishes them, else the root that most agents read. */
export function folderForNewSkills(snapshot: Snapshot): string {
  const { project } = snapshot;
  const published = path.join(project, 'skills');
  const paths = snapshot.repositoryScan().paths.skill;
  const onlyPublishes =
    paths.some((file) => isWithin(published, file)) && !paths.some((file) => snapshot.rootOf(file)?.place);
  return onlyPublishes ? published : path.join(project, '.agents', 'skills');
}

export function siblingPath({ folder }: Skill, name: string): string {
  return path.join(folder, '..', name, SKILL_FILE_NAME);
}

/** The name, or the name with a number, that no skill and no entry of the folder has. */
export function freeName(snapshot: Snapshot, folder: string, wanted: string): string {
  const stem = refuseInvalidName(wanted) ? 'new-skill' : wanted;
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`;
    if (!refuseTakenName(snapshot, name) && !snapshot.files.list(folder)?.has(name)) return name;
  }
}
