import { failure, type Failure } from '../../../shared/failure.ts';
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
  renameTo(newName: string): Renaming | Failure;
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
      renameTo: (newName) => renameSkill(snapshot, skill, newName.trim()),
    }
  );
}
