import type { Cursor } from './cursor.ts';
import { placeOfSkill, type Place } from './place.ts';
import { skillsOf, subjectAt } from './references/subject.ts';

/** Several places where a name is ambiguous. */
export function definitions(cursor: Cursor): Place[] {
  return skillsOf(subjectAt(cursor)).map(placeOfSkill);
}
