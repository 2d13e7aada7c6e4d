import { markdownOf, type Document } from '../catalog/documents.ts';
import { leadsToFile, type FileReference } from '../catalog/file-references.ts';
import { targetKindOf } from '../catalog/files.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { anchorsOf } from '../syntax/anchors.ts';
import type { Heading } from '../syntax/markdown.ts';
import { FILE_START, type Span } from '../syntax/span.ts';
import { fileFromText } from '../syntax/text-file.ts';
import type { Cursor } from './cursor.ts';
import { placeOfSkill, type Place } from './place.ts';
import { argumentUsesOf } from './references/arguments.ts';
import { fileReferencesIn } from './references/pages.ts';
import { namesIn, skillLinkedBy } from './references/skill-references.ts';
import { extentOf, subjectAt } from './references/subject.ts';

export interface DocumentLink {
  readonly span: Span;
  readonly target: Place;
}

/** Several places where a name is ambiguous. Undefined where the cursor is on nothing that has a definition. */
export function definitions(cursor: Cursor): Place[] | undefined {
  const subject = subjectAt(cursor);
  if (!subject) return undefined;
  if (subject.kind === 'path') return [destinationOf(cursor.snapshot, subject.reference) ?? []].flat();
  if (subject.kind !== 'argument') return subject.skills.map(placeOfSkill);
  return argumentUsesOf(subject.skill)
    .filter(({ kind, name }) => kind === 'declaration' && name === subject.name)
    .map(({ span }) => ({ file: subject.skill.file, span }));
}

/** Whatever leads to exactly one other place. */
export function linksOf(snapshot: Snapshot, document: Document): DocumentLink[] {
  const names = namesIn(snapshot, document).flatMap(({ span, candidates: [skill, other] }) =>
    skill && !other && skill.file !== document.file
      ? { span, target: { file: skill.file, span: FILE_START } }
      : [],
  );
  const paths = (document.kind === 'guide' ? [] : fileReferencesIn(snapshot, document)).flatMap(
    (reference) => {
      const target = destinationOf(snapshot, reference);
      return target ? { span: extentOf(reference), target } : [];
    },
  );
  return [...names, ...paths].sort((a, b) => a.span.start - b.span.start);
}

/** The headings of a Markdown file by their anchors. */
export function anchorsAt(snapshot: Snapshot, filePath: string): ReadonlyMap<string, Heading> {
  const document = snapshot.documentAt(filePath);
  if (document?.kind === 'skill') return anchorsOf(document.skill.markdown);
  const file = /\.md$/i.test(filePath) ? snapshot.files.read(filePath) : undefined;
  return file ? anchorsOf(markdownOf(file)) : new Map();
}

function destinationOf(snapshot: Snapshot, reference: FileReference): Place | undefined {
  const { resolution, anchor } = reference;
  if (!leadsToFile(resolution)) return undefined;
  const { target } = resolution;
  if (targetKindOf(snapshot.files, target) !== 'file') {
    const skill = skillLinkedBy(snapshot, reference);
    return skill && placeOfSkill(skill);
  }
  const heading = anchor && anchorsAt(snapshot, target).get(anchor.name.toLowerCase());
  const file = heading && snapshot.files.read(target);
  // The start of a file is known without reading it, and it may be an image.
  return file ? { file, span: heading } : { file: fileFromText(target, ''), span: FILE_START };
}
