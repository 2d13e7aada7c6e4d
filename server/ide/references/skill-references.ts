import type { Document } from '../../catalog/documents.ts';
import { attachmentsOf } from '../../catalog/graph.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import type { Skill } from '../../syntax/skill.ts';
import type { Place } from '../place.ts';

/** One place where a document names a skill. The span is the name, with its prefix if it has one. */
export interface SkillReference extends Place {
  readonly kind: 'attachment';
  readonly document: Document;
  /** None where the name is unknown, and several where it is ambiguous. */
  readonly candidates: readonly Skill[];
}

export function skillReferencesIn(snapshot: Snapshot, document: Document): SkillReference[] {
  if (document.kind !== 'skill') return [];
  return attachmentsOf(snapshot, document.skill).map(({ declaration, candidates }) => ({
    kind: 'attachment',
    document,
    file: document.file,
    span: declaration.nameSpan,
    candidates,
  }));
}
