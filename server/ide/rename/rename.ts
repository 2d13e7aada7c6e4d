import { failure, type Failure } from '../../../shared/failure.ts';
import { isWithin } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import type { Skill } from '../../syntax/skill.ts';
import { textOf, type Span } from '../../syntax/span.ts';
import type { Cursor } from '../cursor.ts';
import { subjectAt } from '../references/subject.ts';
import { renameArgument } from './argument.ts';
import type { Renaming } from './changes.ts';
import { refuseToRename, renameSkill } from './skill.ts';

export interface Renamable {
  readonly ok: true;
  /** The name under the cursor, without a prefix. */
  readonly span: Span;
  readonly name: string;
  /** `others` are the other open workspaces, which share the skills at home. */
  renameTo(newName: string, others: readonly Snapshot[]): Renaming | Failure;
}

/** Undefined where the cursor is on no name. */
export function renamableAt(cursor: Cursor): Renamable | Failure | undefined {
  const { snapshot, document } = cursor;
  const subject = subjectAt(cursor);
  if (!subject || subject.kind === 'path') return undefined;
  const written = textOf(document.file.text, subject.span);
  if (subject.kind === 'argument') {
    const renameTo = (newName: string): Renaming | Failure =>
      renameArgument(subject.skill, subject.name, newName.trim());
    return { ok: true, span: subject.span, name: written, renameTo };
  }

  const [skill, other] = subject.skills;
  if (!skill) return failure('unknown-skill', `No skill is called \`${written}\`.`);
  if (other)
    return failure('ambiguous-name', `Several skills are called \`${written}\`. Qualify the name first.`);
  const prefixLength = subject.kind === 'name' ? 0 : written.lastIndexOf(':') + 1;
  return (
    refuseToRename(snapshot, skill) ?? {
      ok: true,
      span: { start: subject.span.start + prefixLength, end: subject.span.end },
      name: subject.kind === 'name' && written !== '' ? written : skill.rawName,
      renameTo: (newName, others) => renameEverywhere(snapshot, others, skill, newName.trim()),
    }
  );
}

function renameEverywhere(
  own: Snapshot,
  others: readonly Snapshot[],
  skill: Skill,
  newName: string,
): Renaming | Failure {
  const renaming = renameSkill(own, skill, newName);
  if (!renaming.ok || isWithin(own.project, skill.path)) return renaming;
  const changes = [...renaming.changes];
  const edited = new Set(changes.flatMap((change) => (change.kind === 'edit' ? change.file.path : [])));
  for (const snapshot of others.filter((each) => each !== own && each.rootOf(skill.path))) {
    const there = renameSkill(snapshot, skill, newName);
    if (!there.ok) return there;
    for (const change of there.changes) {
      if (change.kind !== 'edit' || edited.has(change.file.path)) continue;
      edited.add(change.file.path);
      changes.unshift(change);
    }
  }
  return { ...renaming, changes };
}
