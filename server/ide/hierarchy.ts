import { attachmentsOf } from '../catalog/graph.ts';
import { groupBy } from '../catalog/group.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import type { Skill } from '../syntax/skill.ts';
import type { Span } from '../syntax/span.ts';
import type { Cursor } from './cursor.ts';
import { referencesTo } from './references/search.ts';
import { skillsOf, subjectAt } from './references/subject.ts';

/** The skill at the other end of some attachments, and their names in the skill that declares them. */
export interface Edge {
  readonly skill: Skill;
  readonly spans: readonly Span[];
}

/** The skills that the cursor names, else the one that it is in. */
export function hierarchyRoots(cursor: Cursor): readonly Skill[] {
  const subject = subjectAt(cursor);
  if (subject?.kind === 'reference' || skillsOf(subject).length > 0) return skillsOf(subject);
  return cursor.document.kind === 'skill' ? [cursor.document.skill] : [];
}

export function attachedBy(snapshot: Snapshot, skill: Skill): Edge[] {
  return toEdges(
    referencesTo(snapshot, skill, 'ours').flatMap(({ kind, source, span }) =>
      kind === 'attachment' && source.kind === 'skill' ? { skill: source.skill, span } : [],
    ),
  );
}

export function attaches(snapshot: Snapshot, skill: Skill): Edge[] {
  return toEdges(
    attachmentsOf(snapshot, skill).flatMap(({ target, declaration }) =>
      target ? { skill: target, span: declaration.nameSpan } : [],
    ),
  );
}

function toEdges(ends: readonly { skill: Skill; span: Span }[]): Edge[] {
  return [...groupBy(ends, ({ skill }) => skill)].map(([skill, group]) => ({
    skill,
    spans: group.map(({ span }) => span),
  }));
}
