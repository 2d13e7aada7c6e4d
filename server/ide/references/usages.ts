import { leadsToFile } from '../../catalog/file-references.ts';
import { FILE_START, type Span } from '../../syntax/span.ts';
import type { Cursor } from '../cursor.ts';
import { isInHeader } from '../header-line.ts';
import { nameSpanOf, placeOfSkill, type Place } from '../place.ts';
import { argumentUsesOf } from './arguments.ts';
import { fileReferencesIn } from './pages.ts';
import { referencesTo, referencesToFile } from './search.ts';
import { namesIn, skillLinksIn } from './skill-references.ts';
import { skillsOf, subjectAt, type Subject } from './subject.ts';

export interface Usage extends Place {
  readonly isDeclaration: boolean;
}

/** In the whole workspace. Off any name, a header stands for its skill, and a bundled file for itself. */
export function usagesAt(cursor: Cursor): Usage[] | undefined {
  const { snapshot, document, offset } = cursor;
  const subject = subjectAt(cursor);
  if (subject?.kind === 'argument') return usagesOfArgument(subject);
  const isOnHeader = !subject && document.kind === 'skill' && isInHeader(document.skill, offset);
  const skills = isOnHeader ? [document.skill] : skillsOf(subject);
  if (skills.length > 0) {
    return skills.flatMap((skill) => [
      { ...placeOfSkill(skill), isDeclaration: true },
      ...referencesTo(snapshot, skill).map(toUsage),
    ]);
  }
  const target = subject ? targetOf(subject) : document.kind === 'bundled' ? document.file.path : undefined;
  if (target === undefined) return undefined;
  const file = snapshot.documentAt(target)?.file;
  return [
    ...(file ? [{ file, span: FILE_START, isDeclaration: true }] : []),
    ...referencesToFile(snapshot, target).map(toUsage),
  ];
}

/** In the cursor's document alone. */
export function highlightsAt(cursor: Cursor): Usage[] | undefined {
  const { snapshot, document } = cursor;
  const { file } = document;
  const subject = subjectAt(cursor);
  if (!subject) return undefined;
  if (subject.kind === 'argument') return usagesOfArgument(subject);
  const used = (span: Span): Usage => ({ file, span, isDeclaration: false });
  if (subject.skills.length === 0) {
    const target = targetOf(subject);
    if (target === undefined) return [used(subject.span)];
    return fileReferencesIn(snapshot, document)
      .filter(({ path, resolution }) => path && leadsToFile(resolution) && resolution.target === target)
      .map(({ span }) => used(span));
  }
  const sources = new Set(subject.skills.map(({ source }) => source));
  const declared =
    document.kind === 'skill' && sources.has(document.skill.source) && nameSpanOf(document.skill);
  return [
    ...(declared ? [{ file, span: declared, isDeclaration: true }] : []),
    ...[...namesIn(snapshot, document), ...skillLinksIn(snapshot, document)]
      .filter(({ candidates }) => candidates.some(({ source }) => sources.has(source)))
      .map(({ span }) => used(span)),
  ];
}

function usagesOfArgument({ skill, name }: Subject & { kind: 'argument' }): Usage[] {
  return argumentUsesOf(skill)
    .filter((use) => use.name === name)
    .map(({ kind, span }) => ({ file: skill.file, span, isDeclaration: kind === 'declaration' }));
}

function targetOf(subject: Subject): string | undefined {
  if (subject.kind !== 'path') return undefined;
  const { path, resolution } = subject.reference;
  return path && leadsToFile(resolution) ? resolution.target : undefined;
}

function toUsage({ file, span }: Place): Usage {
  return { file, span, isDeclaration: false };
}
