import { distance } from 'fastest-levenshtein';
import { SLASH_NAMES, SLASH_NAMES_WITH_SKILLS } from '../../shared/commands/slash-names.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { nearestName } from '../catalog/nearest-name.ts';
import { slashCommandOf } from '../syntax/slash.ts';

/** What a `/word` that is no command was probably meant as: `$skill` or `/command`. */
export function meantByCommand(typed: string, catalog: Catalog): string | undefined {
  if (catalog.byName(typed)) return `$${typed}`;
  // Short names are too far from their slips for the usual bound, so one letter is always allowed for.
  const nearest = nearestName(typed, SLASH_NAMES) ?? SLASH_NAMES.find((each) => isOneSlipFrom(typed, each));
  return nearest && `/${nearest}`;
}

/** Whether a `$name` in this draft can invoke a skill. */
export function readsMentions(draft: string): boolean {
  const slash = slashCommandOf(draft);
  return !slash || SLASH_NAMES_WITH_SKILLS.includes(slash.name);
}

/** `skillwright edit` names its composers so. A `/command` in one is the agent's, which we do not know. */
export function isForAgent(composer: string): boolean {
  return /\bedit-[\da-f]{8}\.compose\.md$/.test(composer);
}

function isOneSlipFrom(typed: string, name: string): boolean {
  const letters = (word: string): string => [...word].sort().join('');
  return letters(typed) === letters(name) || distance(typed, name) === 1;
}
