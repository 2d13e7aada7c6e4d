import type { FileReference } from '../../catalog/file-references.ts';
import { possibleSkills } from '../../syntax/skill-mentions.ts';
import type { Skill } from '../../syntax/skill.ts';
import { touches, type Span } from '../../syntax/span.ts';
import type { Cursor } from '../cursor.ts';
import { nameSpanOf } from '../place.ts';
import { argumentUsesOf } from './arguments.ts';
import { fileReferencesIn, proseOf } from './pages.ts';
import { namesIn, skillLinkedBy } from './skill-references.ts';

/** What the cursor is on. */
export type Subject = { readonly span: Span } & (
  | { readonly kind: 'argument'; readonly skill: Skill; readonly name: string }
  /** `name` is the value of that field. */
  | { readonly kind: 'name' | 'reference'; readonly skills: readonly Skill[] }
  /** `skills` holds the one whose file or folder the path leads to, if any. */
  | { readonly kind: 'path'; readonly skills: readonly Skill[]; readonly reference: FileReference }
);

export function subjectAt({ snapshot, document, offset }: Cursor): Subject | undefined {
  const { text } = document.file;
  /** The sigil before a name counts as part of it. */
  const isAt = ({ start, end }: Span): boolean => {
    const sigil = /!?\$$|[/@]$/.exec(text.slice(Math.max(start - 2, 0), start))?.[0] ?? '';
    return touches({ start: start - sigil.length, end }, offset);
  };
  if (document.kind === 'skill') {
    const { skill } = document;
    const span = nameSpanOf(skill);
    if (span && touches(span, offset)) return { kind: 'name', span, skills: [skill] };
    const use = argumentUsesOf(skill).find((each) => isAt(each.span));
    if (use) return { kind: 'argument', span: use.span, skill, name: use.name };
  }
  const name = namesIn(snapshot, document).find((each) => isAt(each.span));
  if (name) return { kind: 'reference', span: name.span, skills: name.candidates };

  const reference = fileReferencesIn(snapshot, document).find((each) => touches(extentOf(each), offset));
  const linked = reference?.path ? skillLinkedBy(snapshot, reference) : undefined;
  if (!reference || (document.kind === 'guide' && !linked)) return undefined;
  return { kind: 'path', span: extentOf(reference), skills: linked ? [linked] : [], reference };
}

/** Whether the cursor is on something that a skill not yet indexed could give a meaning. */
export function mayNameSkill({ document, offset }: Cursor): boolean {
  if (document.kind === 'composer') return true;
  const declarations = document.kind === 'skill' ? document.skill.declarations : [];
  return [...declarations, ...proseOf(document).flatMap((page) => possibleSkills(page))].some(({ span }) =>
    touches({ start: span.start - 1, end: span.end }, offset),
  );
}

/** The skills that a subject may stand for. */
export function skillsOf(subject: Subject | undefined): readonly Skill[] {
  return subject && subject.kind !== 'argument' ? subject.skills : [];
}

/** The path with its anchor. */
export function extentOf({ span, anchor }: FileReference): Span {
  return { start: span.start, end: anchor?.span.end ?? span.end };
}
