import { groupBy } from '../../catalog/group.ts';
import { isWithin } from '../../catalog/paths.ts';
import type { FileChange } from '../../lint/rule.ts';
import { textOf, type TextEdit } from '../../syntax/span.ts';
import type { TextFile } from '../../syntax/text-file.ts';

export interface Move {
  readonly from: string;
  readonly to: string;
}

/** A symbolic link to a folder that moves. It is renamed from `from` to `to`, and then leads to `folder.to`. */
export interface LinkMove extends Move {
  readonly folder: Move;
}

export interface Replacement extends TextEdit {
  readonly file: TextFile;
}

export interface Renaming {
  readonly ok: true;
  /** The edits come first, and name each file by where it is now. */
  readonly changes: readonly FileChange[];
  readonly links?: readonly LinkMove[];
  /** What the user has to see to, as no edit can. */
  readonly warnings?: readonly string[];
}

/** Where a path is once the files and folders have moved. */
export function afterMoves(moves: readonly Move[], target: string): string {
  const move = moves.find(({ from }) => isWithin(from, target));
  return move ? move.to + target.slice(move.from.length) : target;
}

/** One change for each file. Of two replacements that overlap, the one that starts first or reaches further stays. */
export function toEditChanges(replacements: readonly Replacement[]): FileChange[] {
  const effective = replacements.filter(({ file, span, text }) => textOf(file.text, span) !== text);
  return [...groupBy(effective, ({ file }) => file.path).values()].flatMap((group): FileChange[] => {
    const edits: Replacement[] = [];
    for (const edit of group.toSorted((a, b) => a.span.start - b.span.start || b.span.end - a.span.end)) {
      if (edit.span.start >= (edits.at(-1)?.span.end ?? 0)) edits.push(edit);
    }
    return edits[0] ? [{ kind: 'edit', file: edits[0].file, edits }] : [];
  });
}
