import path from 'node:path';
import { lintablePaths } from '../app/check.ts';
import type { Document } from '../catalog/documents.ts';
import { isWithin } from '../catalog/paths.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import type { Steps } from '../catalog/walk.ts';
import { searchWords } from '../ide/references/word-index.ts';
import { textOf } from '../syntax/span.ts';

/** The part of a file that findings anywhere may depend on. */
export function surfaceOf(document: Document | undefined): string {
  if (document?.kind === 'manifest' || document?.kind === 'sidecar') return document.file.text;
  if (document?.kind !== 'skill') return '';
  const { text, header, declarations } = document.skill;
  return [text.slice(0, header.bodyStart), ...declarations.map(({ span }) => textOf(text, span))].join('\n');
}

/** The files whose findings may change with an edit that leaves the surface alone. */
export function* dependentsOf(snapshot: Snapshot, edited: string): Steps<string[]> {
  const document = snapshot.documentAt(edited);
  if (document?.kind === 'composer' || !snapshot.isIndexed) return [];
  const skill = document && 'skill' in document ? document.skill : undefined;
  const isSkillFile = skill?.path === edited;
  // They may link to one of its headings.
  const naming = yield* searchWords(
    snapshot,
    isSkillFile ? [skill.rawName, path.basename(skill.folder)] : [path.basename(edited)],
    'ours',
  );
  if (!skill) return [...naming];
  const beside = lintablePaths(snapshot.repositoryScan()).filter((each) => isWithin(skill.folder, each));
  // Namesakes with the same text count as one skill, so any edit may change where a chain of attachments leads.
  const hasNamesake =
    isSkillFile &&
    (snapshot.skillsNamed(skill.rawName).length > 1 || snapshot.catalog.byRawName(skill.rawName).length > 1);
  const attaching = hasNamesake ? snapshot.skills.filter((each) => each.declarations.length > 0) : [];
  return [...beside, ...naming, ...attaching.map((each) => each.path)];
}
