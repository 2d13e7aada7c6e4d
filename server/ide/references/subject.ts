import type { Skill } from '../../syntax/skill.ts';
import { touches, type Span } from '../../syntax/span.ts';
import type { Cursor } from '../cursor.ts';
import { nameSpanOf } from '../place.ts';
import { argumentUsesOf } from './arguments.ts';
import { skillReferencesIn, type SkillReference } from './skill-references.ts';

/** What the cursor is on. */
export type Subject = { readonly span: Span } & (
  | { readonly kind: 'name'; readonly skill: Skill }
  | { readonly kind: 'reference'; readonly reference: SkillReference }
  | { readonly kind: 'argument'; readonly skill: Skill; readonly name: string }
);

export function subjectAt({ snapshot, document, offset }: Cursor): Subject | undefined {
  const { text } = document.file;
  /** The sigil before a name counts as part of it. */
  const isAt = ({ start, end }: Span): boolean => {
    const sigil = /!?\$$|\/$/.exec(text.slice(Math.max(start - 2, 0), start))?.[0] ?? '';
    return touches({ start: start - sigil.length, end }, offset);
  };
  if (document.kind === 'skill') {
    const { skill } = document;
    const span = nameSpanOf(skill);
    if (span && touches(span, offset)) return { kind: 'name', span, skill };
    const use = argumentUsesOf(skill).find((each) => isAt(each.span));
    if (use) return { kind: 'argument', span: use.span, skill, name: use.name };
  }
  const reference = skillReferencesIn(snapshot, document).find((each) => isAt(each.span));
  return reference && { kind: 'reference', span: reference.span, reference };
}

/** The skills that a subject may stand for. */
export function skillsOf(subject: Subject | undefined): readonly Skill[] {
  if (subject?.kind === 'name') return [subject.skill];
  return subject?.kind === 'reference' ? subject.reference.candidates : [];
}
