import { nearestName } from '../catalog/nearest-name.ts';
import { RULES } from './rules/index.ts';

/** Says that no rule has this id, and which one may be meant. Undefined where one has it. */
export function describeUnknownRule(given: string): string | undefined {
  const ids = RULES.map(({ id }) => id);
  if (ids.includes(given)) return undefined;
  // People also write a part of an id, such as `cycle`.
  const holding = ids.filter((id) => id.includes(given));
  const nearest = nearestName(given, ids) ?? (holding.length === 1 ? holding[0] : undefined);
  const wayOut = nearest ? `Did you mean \`${nearest}\`?` : '`skillwright explain` lists the rules.';
  return `No rule is called \`${given}\`. ${wayOut}`;
}
