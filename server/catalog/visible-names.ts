import type { Root } from './roots.ts';

/** The prefix of each of these roots, when all of them hold a skill of the same raw name. */
export function collisionPrefixes(roots: readonly Root[]): string[] {
  const places = roots.flatMap((root) => root.place ?? []);
  const uses = new Map<string, number>();
  return roots.map(({ place, origin }) => {
    const isAlone = (part: 'family' | 'scope'): boolean =>
      places.every((other) => other === place || other[part] !== place?.[part]);
    const part = place && (['family', 'scope'] as const).find(isAlone);
    const prefix = place && part ? place[part] : origin;
    // Two configured roots have nothing else to tell them apart.
    const use = (uses.get(prefix) ?? 0) + 1;
    uses.set(prefix, use);
    return use === 1 ? prefix : `${prefix}-${use}`;
  });
}
