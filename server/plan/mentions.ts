import { digestOf, entryByDigest, parseAddress } from '../catalog/address.ts';
import type { Bindings } from '../catalog/bindings.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { findCandidates, type Candidate } from '../syntax/mentions.ts';
import type { Skill } from '../syntax/skill.ts';
import { spanAt, type Span } from '../syntax/span.ts';

export type Unavailability = 'gone' | 'does-not-load' | 'disabled' | 'not-user-invocable';

export type Meaning =
  | { readonly state: 'available'; readonly skill: Skill }
  | { readonly state: 'unavailable'; readonly reason: Unavailability; readonly skill?: Skill }
  /** No skill has this name, so it stays text. */
  | { readonly state: 'unknown'; readonly skill?: undefined }
  /** A pin whose address cannot be read. */
  | { readonly state: 'malformed'; readonly skill?: undefined };

export type Mention = Meaning & {
  /** As typed. */
  readonly name: string;
  readonly nameSpan: Span;
  /** With its `$`, or the whole pin. */
  readonly span: Span;
  /** What decided which skill it means. */
  readonly by: 'name' | 'binding' | 'pin';
};

/** No visible name is longer, so a long run of dots is not tried one by one. */
const LONGEST_NAME = 400;

/** The live `$words` of a draft, in order. */
export function findMentions(snapshot: Snapshot, text: string, bindings?: Bindings): Mention[] {
  return findCandidates(text).map((candidate) => {
    const { start, run, pin } = candidate;
    const [name, by, meaning] = pin
      ? [run, 'pin' as const, meaningOfPin(snapshot, pin)]
      : lookUp(snapshot, run, bindings);
    const nameSpan = spanAt(start + 1, name.length);
    return { name, nameSpan, span: pin?.span ?? { start, end: nameSpan.end }, by, ...meaning };
  });
}

/** Undefined where neither a binding nor the catalog has exactly this name. */
export function meaningOfName(snapshot: Snapshot, name: string, bindings?: Bindings): Meaning | undefined {
  const source = bindings?.get(name);
  if (source !== undefined) return meaningOfSkill(snapshot, skillOfSource(snapshot, source));
  const entry = snapshot.catalog.byName(name);
  return entry && meaningOfSkill(snapshot, entry.skill);
}

/** Completes "`$name` is unavailable: …". */
export function describeUnavailability(reason: Unavailability): string {
  return {
    gone: 'the skill that it was bound to is gone',
    'does-not-load': 'its SKILL.md does not load',
    disabled: 'it is disabled in this workspace',
    'not-user-invocable': 'it has `user-invocable: false`',
  }[reason];
}

function lookUp(snapshot: Snapshot, run: string, bindings?: Bindings): [string, Mention['by'], Meaning] {
  let shortest = run.length;
  while (shortest > 1 && '.:-'.includes(run[shortest - 1] as string)) shortest--;
  for (let length = Math.min(run.length, LONGEST_NAME); length >= shortest; length--) {
    const name = run.slice(0, length);
    const meaning = meaningOfName(snapshot, name, bindings);
    if (meaning) return [name, bindings?.has(name) ? 'binding' : 'name', meaning];
  }
  return [run.slice(0, shortest), 'name', { state: 'unknown' }];
}

/** A pin can also name a skill of the repository that lies outside every root. */
function meaningOfPin(snapshot: Snapshot, pin: NonNullable<Candidate['pin']>): Meaning {
  const address = parseAddress(pin.address ?? '');
  if (address?.kind !== 'exact' || address.parts.length > 0) return { state: 'malformed' };
  const isPinned = (skill: Skill): boolean => digestOf(skill) === address.digest;
  const skill =
    entryByDigest(snapshot.catalog, address.digest)?.skill ??
    snapshot.catalog.unloadable.find(isPinned) ??
    snapshot.skills.find(isPinned);
  return meaningOfSkill(snapshot, skill);
}

function skillOfSource({ catalog }: Snapshot, source: string): Skill | undefined {
  return catalog.bySource(source)?.skill ?? catalog.unloadable.find((skill) => skill.source === source);
}

function meaningOfSkill(snapshot: Snapshot, skill: Skill | undefined): Meaning {
  const unavailable = (reason: Unavailability): Meaning => ({ state: 'unavailable', reason, skill });
  if (!skill) return unavailable('gone');
  if (skill.loadFault) return unavailable('does-not-load');
  if (!snapshot.isEnabled(skill)) return unavailable('disabled');
  return skill.metadata.userInvocable ? { state: 'available', skill } : unavailable('not-user-invocable');
}
