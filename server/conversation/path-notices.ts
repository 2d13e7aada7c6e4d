import { pathNotice, rosterEntryOf, type RosterEntry } from '../catalog/roster-text.ts';
import { skillsForPath } from '../catalog/roster.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { block } from './wording.ts';

/** Which path-scoped skills one model has been told of. A fork has its own. */
export class PathNotices {
  /** Sources that any file has woken, in the conversation or one of its forks. */
  readonly awake: Set<string>;
  // Each is keyed by all that a notice depends on, so a changed skill is announced again.
  readonly #due = new Map<string, RosterEntry>();
  readonly #offered = new Set<string>();
  readonly #told = new Set<string>();

  constructor(awake: Set<string> = new Set()) {
    this.awake = awake;
  }

  observe(snapshot: Snapshot, paths: readonly string[]): void {
    for (const entry of paths.flatMap((path) => skillsForPath(snapshot, path))) {
      const { source, metadata } = entry.skill;
      const key = JSON.stringify([source, entry.name, metadata.description, metadata.paths]);
      this.awake.add(source);
      if (!this.#told.has(key) && !this.#offered.has(key)) this.#due.set(key, rosterEntryOf(entry));
    }
  }

  /** The text for the next request, or nothing. */
  take(): string {
    const entries = [...this.#due.values()];
    for (const key of this.#due.keys()) this.#offered.add(key);
    this.#due.clear();
    return entries.length > 0 ? block('skill-notice', pathNotice(entries)) : '';
  }

  /** What was taken has gone out. */
  acknowledge(): void {
    for (const key of this.#offered) this.#told.add(key);
    this.#offered.clear();
  }

  /** What was taken did not go out, so the next matching file brings it up again. */
  withdraw(): void {
    this.#offered.clear();
  }
}
