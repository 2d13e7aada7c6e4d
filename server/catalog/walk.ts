import type { EntryKind, Files, Listing } from './files.ts';
import { childPath, compareCodePoints } from './paths.ts';

/** Work that pauses often, so that a server can answer requests in between. */
export type Steps<Result> = Generator<void, Result>;

export function finish<Result>(steps: Steps<Result>): Result {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

export interface Visitor<State> {
  /** The state that the folder's entries are visited with. Default: that of the folder above. */
  enter?(folder: string, listing: Listing, outer: State): State;
  shouldList?(folder: string, outer: State): boolean;
  visit(folder: string, name: string, kind: EntryKind, state: State): void;
  onUnreadable?(folder: string): void;
}

export const NEVER_ENTERED = new Set(['.git', 'node_modules']);

/** Walks in code-point order, a folder's subfolders before its own files. It follows no links. */
export function* walk<State>(
  files: Files,
  top: string,
  initial: State,
  visitor: Visitor<State>,
): Steps<void> {
  const pending: { folder: string; state: State; listing?: Listing }[] = [{ folder: top, state: initial }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { folder } = next;
    if (next.listing) {
      for (const [name, kind] of next.listing)
        if (kind !== 'folder') visitor.visit(folder, name, kind, next.state);
      continue;
    }
    const listing = files.list(folder);
    if (!listing) {
      visitor.onUnreadable?.(folder);
      continue;
    }
    const state = visitor.enter?.(folder, listing, next.state) ?? next.state;
    pending.push({ folder, state, listing });
    const subfolders: string[] = [];
    for (const [name, kind] of listing)
      if (kind === 'folder' && !NEVER_ENTERED.has(name)) subfolders.push(name);
    for (const name of subfolders.sort((a, b) => compareCodePoints(b, a))) {
      const subfolder = childPath(folder, name);
      if (visitor.shouldList?.(subfolder, state) ?? true) pending.push({ folder: subfolder, state });
    }
    yield;
  }
}
