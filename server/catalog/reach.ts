import { LIMITS } from '../../shared/limits.ts';
import type { Skill } from '../syntax/skill.ts';
import { attachmentsOf } from './graph.ts';
import type { Snapshot } from './snapshot.ts';

/** The shortest chain of attachments from `start` to a skill that fits, both included. */
export function chainTo(
  snapshot: Snapshot,
  start: Skill,
  fits: (skill: Skill) => boolean,
): Skill[] | undefined {
  const parents = new Map<Skill, Skill | undefined>([[start, undefined]]);
  // A map is iterated in the order of insertion, so it is also the queue.
  for (const skill of parents.keys()) {
    if (fits(skill)) {
      const chain: Skill[] = [];
      for (let step: Skill | undefined = skill; step; step = parents.get(step)) chain.push(step);
      return chain.reverse();
    }
    if (parents.size > LIMITS.graphSkills) return undefined;
    for (const { target } of attachmentsOf(snapshot, skill)) {
      if (target && !parents.has(target)) parents.set(target, skill);
    }
  }
  return undefined;
}
