import { memoize } from '../syntax/memo.ts';
import type { Skill } from '../syntax/skill.ts';
import { finderBy } from './group.ts';

/** The positions at which two lists differ. Every fact asks this of the same two. */
const replacedBetween = memoize((after: readonly Skill[]) =>
  memoize((before: readonly Skill[]) => {
    const positions: number[] = [];
    for (let at = 0; at < after.length; at++) if (before[at] !== after[at]) positions.push(at);
    return positions;
  }),
);

/**
 * Works something out from one fact of each skill. A keystroke replaces one skill of thousands and seldom alters
 * the fact, and then the last result serves again. `combine` sees only the facts, so that result cannot be stale.
 */
export function fromFacts<Value>(
  factOf: (skill: Skill) => string,
  combine: (facts: readonly string[]) => Value,
): (skills: readonly Skill[]) => Value {
  let last: { skills: readonly Skill[]; value: Value } | undefined;
  const hasSameFacts = (before: readonly Skill[], after: readonly Skill[]): boolean =>
    before.length === after.length &&
    replacedBetween(after)(before).every((at) => factOf(before[at] as Skill) === factOf(after[at] as Skill));
  return memoize((skills: readonly Skill[]) => {
    const value = last && hasSameFacts(last.skills, skills) ? last.value : combine(skills.map(factOf));
    last = { skills, value };
    return value;
  });
}

/** Makes a search for the skills of a list that share a fact. A group of several is the same array each time. */
export function skillsBy(
  factOf: (skill: Skill) => string,
): (skills: readonly Skill[], fact: string) => readonly Skill[] {
  const positionsIn = fromFacts(factOf, (facts) =>
    finderBy([...facts.keys()], (position) => facts[position]),
  );
  const foundIn = memoize<readonly Skill[], Map<string, Skill[]>>(() => new Map());
  return (skills, fact) => {
    const found =
      foundIn(skills).get(fact) ?? positionsIn(skills)(fact).map((position) => skills[position] as Skill);
    if (found.length > 1) foundIn(skills).set(fact, found);
    return found;
  };
}
