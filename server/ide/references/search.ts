import type { Document } from '../../catalog/documents.ts';
import { isWithin } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import type { Skill } from '../../syntax/skill.ts';
import { skillReferencesIn, type SkillReference } from './skill-references.ts';

/** The skill, and the copies of it that the project keeps for other agents or plugins. */
export function withCopies(snapshot: Snapshot, skill: Skill): Skill[] {
  const namesakes = isWithin(snapshot.project, skill.path) ? snapshot.skillsNamed(skill.rawName) : [];
  return [skill, ...namesakes.filter(({ source, text }) => source !== skill.source && text === skill.text)];
}

/** Every reference that can mean only this skill, open or not. */
export function referencesTo(snapshot: Snapshot, skill: Skill): SkillReference[] {
  const sources = new Set(withCopies(snapshot, skill).map(({ source }) => source));
  const paths = new Set(
    [...snapshot.skills, ...snapshot.catalog.entries.map((entry) => entry.skill)].map(({ path }) => path),
  );
  return [...paths]
    .flatMap((path): Document | [] => snapshot.documentAt(path) ?? [])
    .filter(({ file }) => file.text.includes(skill.rawName))
    .flatMap((document) => skillReferencesIn(snapshot, document))
    .filter(
      ({ candidates }) => candidates.length > 0 && candidates.every(({ source }) => sources.has(source)),
    );
}
