import { distance } from 'fastest-levenshtein';
import { nearestName } from '../../../catalog/nearest-name.ts';
import { FIELDS } from '../../../syntax/fields.ts';
import { fieldOf } from '../../../syntax/header.ts';
import type { Skill } from '../../../syntax/skill.ts';
import { hostsDropping, hostsRejecting, soDropped } from '../../hosts/audience.ts';
import { offerToReplace, type Rule } from '../../rule.ts';
import { exampleFields, hasFields } from '../header/entries.ts';

const squeeze = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, '');

/** Only keys that an agent acts on: nothing is lost when `licence` is not read. */
const KEYS = new Map(
  Array.from(FIELDS).flatMap(([key, { hosts }]) =>
    hosts.length > 0 || key === 'ptc-primitives' ? [[squeeze(key), key]] : [],
  ),
);

/** Among short keys, one edit gives another word: `agents`, `mode`, `path`. */
const LONG_KEYS = [...KEYS.keys()].filter((key) => key.length > 9);

export const misspelledKey: Rule = {
  id: 'misspelled-key',
  level: 'warning',
  summary: 'A key is nearly one that agents know.',
  explanation:
    'Agents ignore keys that they do not know, so `user_invocable: false` does nothing and nobody is told.\n\nCorrect the spelling. Keys of your own are fine: only near misses of a key that an agent acts on are reported.',
  bad: exampleFields('user_invocable: false'),
  good: exampleFields('user-invocable: false'),
  *skill(skill, snapshot) {
    for (const { key, keySpan } of hasFields(skill) ? skill.header.entries : []) {
      const meant = keyMeantBy(key);
      if (!meant || fieldOf(skill.header, meant)) continue;
      // Gemini CLI takes these keys in any case.
      const hosts = hostsRejecting(snapshot, skill, meant, 'missing').filter((id) =>
        hostsDropping(snapshot, skill).includes(id),
      );
      yield {
        span: keySpan,
        message: `\`${key}\` is not read as \`${meant}\`${hosts.length > 0 ? soDropped(hosts) : ', so it has no effect.'}`,
        help: `Write \`${meant}\`.`,
        ...(hosts.length > 0 && { severity: 'error', hosts }),
        offers: [offerToReplace(`Change to \`${meant}\``, skill.file, keySpan, meant)],
      };
    }
  },
};

/** Whether a key is absent because it is misspelled. */
export function isMisspelled({ header }: Skill, wanted: string): boolean {
  return header.entries.some(({ key }) => keyMeantBy(key) === wanted);
}

function keyMeantBy(key: string): string | undefined {
  if (FIELDS.has(key)) return undefined;
  const squeezed = squeeze(key);
  const exact = KEYS.get(squeezed);
  if (exact || squeezed.length < 9)
    return exact ?? (/^(?:nmae|naem|nam|anme)$/.test(squeezed) ? 'name' : undefined);
  const nearest = nearestName(squeezed, LONG_KEYS);
  // `description_zh` is a key of its own, and `allowed-roles` no slip for `allowed-tools`.
  const isExtension =
    nearest !== undefined && squeezed.length > nearest.length + 1 && squeezed.startsWith(nearest);
  return nearest && !isExtension && distance(squeezed, nearest) <= 2 ? KEYS.get(nearest) : undefined;
}
