import type { Prose } from '../syntax/prose.ts';
import { isInProse, possibleSkills, rawNameOf, type SkillMention } from '../syntax/skill-mentions.ts';
import type { Skill } from '../syntax/skill.ts';
import { resolveName } from './resolve.ts';
import type { Snapshot } from './snapshot.ts';

export interface SkillReference extends SkillMention {
  /** Never empty. Several where the name is ambiguous. */
  readonly targets: readonly Skill[];
}

/**
 * The skills that a name in prose means. Prose is looser than a declaration: any skill of the repository counts,
 * loadable or not. `from` is absent on a page that belongs to no skill.
 */
export function skillsMeantBy(snapshot: Snapshot, from: Skill | undefined, name: string): readonly Skill[] {
  const resolved = from ? resolveName(snapshot, from, name) : [];
  if (resolved.length > 0) return resolved;
  const entry = snapshot.catalog.byName(name);
  if (entry) return [entry.skill];
  const colon = name.indexOf(':');
  const namesakes = snapshot.skillsNamed(name.slice(colon + 1));
  if (colon < 0) return namesakes;
  return namesakes.filter((skill) => snapshot.pluginOf(skill.path)?.name === name.slice(0, colon));
}

/** The places where a page's prose names a skill that exists. `rawName` narrows them before anything is parsed. */
export function skillReferencesOf(
  snapshot: Snapshot,
  page: Prose & { readonly skill?: Skill },
  rawName?: string,
): SkillReference[] {
  if (rawName !== undefined && !page.file.text.includes(rawName)) return [];
  return possibleSkills(page).flatMap((mention) => {
    if (rawName !== undefined && rawNameOf(mention.name) !== rawName) return [];
    // `test` or `review` alone in a code span is as likely a command or a value.
    if (mention.form === 'code' && !mention.name.includes('-')) return [];
    const targets = skillsMeantBy(snapshot, page.skill, mention.name);
    return targets.length > 0 && isInProse(page, mention) ? [{ ...mention, targets }] : [];
  });
}
