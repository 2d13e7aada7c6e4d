import type { Document } from '../catalog/documents.ts';
import type { Files } from '../catalog/files.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { applyEdits, type Span } from '../syntax/span.ts';
import type { TextFile } from '../syntax/text-file.ts';
import { lintDocument, type Linter } from './lint.ts';
import type { Fix } from './rule.ts';

/** One fix can uncover the next, and fixes that touch take turns. */
const MOST_ROUNDS = 10;

export interface FixedFile {
  readonly before: TextFile;
  readonly after: TextFile;
  readonly fixes: number;
}

/**
 * Applies safe fixes in memory until none is left. A file is left as it was where they do not settle,
 * or where its skill would stop loading.
 */
export function settleFixes(
  snapshot: Snapshot,
  documents: readonly Document[],
  lint: Linter = lintDocument,
): FixedFile[] {
  const fixed = new Map<string, FixedFile>();
  let [current, pending] = [snapshot, documents];
  for (let round = 0; pending.length > 0; round++) {
    const changed: Document[] = [];
    for (const document of pending) {
      const { file } = document;
      const fixes = compatible(lint(current, document).flatMap(({ fix }) => fix ?? []));
      const after = applyFixes(file, fixes);
      if (after.text === file.text && after.hasByteOrderMark === file.hasByteOrderMark) continue;
      if (round === MOST_ROUNDS) {
        fixed.delete(file.path);
        continue;
      }
      const earlier = fixed.get(file.path) ?? { before: file, fixes: 0 };
      fixed.set(file.path, { before: earlier.before, after, fixes: earlier.fixes + fixes.length });
      changed.push(document);
    }
    current = snapshot.with({
      files: withVersions(
        snapshot.files,
        [...fixed.values()].map(({ after }) => after),
      ),
    });
    pending = changed.flatMap(({ file }) => current.documentAt(file.path) ?? []);
  }
  const loads = (state: Snapshot, path: string): boolean => {
    const document = state.documentAt(path);
    return document?.kind === 'skill' && !document.skill.loadFault;
  };
  return [...fixed.values()].filter(({ before: { path } }) => loads(current, path) || !loads(snapshot, path));
}

/** As many fixes as can be made at once, each whole. */
function compatible(fixes: readonly Fix[]): Fix[] {
  const extentOf = ({ edits }: Fix): Span => ({
    start: edits.reduce((start, { span }) => Math.min(start, span.start), Infinity),
    end: edits.reduce((end, { span }) => Math.max(end, span.end), -1),
  });
  const sorted = fixes.map((fix) => ({ fix, ...extentOf(fix) })).sort((a, b) => a.start - b.start);
  const chosen: typeof sorted = [];
  for (const each of sorted) {
    const last = chosen.at(-1);
    // Two edits that start at one place have no order.
    if (!last || each.fix.edits.length === 0 || (each.start >= last.end && each.start > last.start))
      chosen.push(each);
  }
  return chosen.map(({ fix }) => fix);
}

function applyFixes(file: TextFile, fixes: readonly Fix[]): TextFile {
  if (file.fault || fixes.length === 0) return file;
  const edits = fixes.flatMap((fix) => fix.edits);
  const hasByteOrderMark = file.hasByteOrderMark && !fixes.some((fix) => fix.removesByteOrderMark);
  return { path: file.path, text: applyEdits(file.text, edits), hasByteOrderMark };
}

/** The files, with other versions of some. */
export function withVersions(files: Files, versions: readonly TextFile[]): Files {
  const byPath = new Map(versions.map((file) => [file.path, file]));
  return {
    list: (folder) => files.list(folder),
    kindOf: (path) => files.kindOf(path),
    realPath: (path) => files.realPath(path),
    read: (path) => byPath.get(path) ?? files.read(path),
  };
}
