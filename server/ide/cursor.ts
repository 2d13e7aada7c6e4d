import type { Document } from '../catalog/documents.ts';
import type { Snapshot } from '../catalog/snapshot.ts';

/** A place in a document, with all that can be known around it. */
export interface Cursor {
  readonly snapshot: Snapshot;
  readonly document: Document;
  readonly offset: number;
}
