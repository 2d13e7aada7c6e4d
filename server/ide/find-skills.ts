import type { Snapshot } from '../catalog/snapshot.ts';
import type { Skill } from '../syntax/skill.ts';

/** The skills of the repository and of the catalog whose names hold the query's characters in order, best first. */
export function findSkills(snapshot: Snapshot, query: string): Skill[] {
  const wanted = query.toLowerCase().replace(/\s+/g, '');
  const rankOf = (name: string): number => {
    if (name.includes(wanted)) return name === wanted ? 0 : name.startsWith(wanted) ? 1 : 2;
    let found = 0;
    for (let index = 0; index < name.length; index++) if (name[index] === wanted[found]) found++;
    return found === wanted.length ? 3 : -1;
  };
  return [...new Set(snapshot.allSkills)]
    .map((skill) => ({ skill, rank: rankOf(snapshot.nameOf(skill).toLowerCase()) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ skill }) => skill);
}
