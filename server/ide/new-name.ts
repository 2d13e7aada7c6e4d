import { failure, type Failure } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { isValidName } from '../syntax/metadata.ts';
import type { Skill } from '../syntax/skill.ts';
import { spanAt } from '../syntax/span.ts';
import { parseYaml, stringOf } from '../syntax/yaml.ts';
import { displayPath } from './describe.ts';

/** Stricter than what loads here: a name that we write must load in every host. */
export function refuseInvalidName(name: string): Failure<'invalid-name'> | undefined {
  if (!isValidName(name) || /^-|--|-$/.test(name)) {
    return failure(
      'invalid-name',
      `\`${name}\` is not a valid name. Use up to ${LIMITS.nameLength} lower-case letters and digits, with single hyphens between them.`,
    );
  }
  const isText = /[a-z]/.test(name) && stringOf(parseYaml(name, spanAt(0, name.length)).root) === name;
  return isText
    ? undefined
    : failure('invalid-name', `\`${name}\` is not a valid name, as YAML does not read it as text.`);
}

/** `own` are the skills that may have the name already. */
export function refuseTakenName(
  snapshot: Snapshot,
  name: string,
  own: readonly Skill[] = [],
): Failure<'name-taken'> | undefined {
  const holder = [
    ...snapshot.catalog.byRawName(name).map((entry) => entry.skill),
    ...snapshot.skillsNamed(name),
  ].find((skill) => !own.some(({ source }) => source === skill.source));
  return holder && failure('name-taken', `\`${name}\` is taken by ${displayPath(snapshot, holder.path)}.`);
}

/** The name that comes closest to a phrase, such as a heading. Empty where it has no Latin letter or digit. */
export function nameFromPhrase(phrase: string): string {
  const words =
    phrase
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return words.slice(0, 5).join('-').slice(0, 48).replace(/-$/, '');
}
