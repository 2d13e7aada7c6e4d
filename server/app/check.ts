import type { Document } from '../catalog/documents.ts';
import { compareCodePoints, isWithin } from '../catalog/paths.ts';
import { scanRepository, type RepositoryScan } from '../catalog/repository-scan.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { finish } from '../catalog/walk.ts';
import { countEntries, newFindings } from '../lint/baseline.ts';
import { isIgnoredBySettings } from '../lint/ignored-paths.ts';
import { lintWithoutBaseline, type Diagnostic } from '../lint/lint.ts';

export interface CheckResult {
  /** How many skill files were checked. */
  readonly files: number;
  /** How many files of any kind. */
  readonly documents: number;
  readonly diagnostics: readonly Diagnostic[];
  /** How many more findings the baseline accepts. */
  readonly accepted: number;
  /** How many of its entries for these paths match no finding. */
  readonly stale: number;
  readonly unreadableFolders: readonly string[];
}

/** The paths of a scan that may have findings. */
export function lintablePaths({ paths }: RepositoryScan): string[] {
  return Object.values(paths).flat();
}

/** The document at a path, unless the settings leave it unlinted. */
export function lintableDocument(snapshot: Snapshot, path: string): Document | undefined {
  return isIgnoredBySettings(snapshot, path) ? undefined : snapshot.documentAt(path);
}

/** What may be a document at or below these real paths, each once, sorted. */
function pathsBelow(
  snapshot: Snapshot,
  targets: readonly string[],
): { paths: string[]; unreadableFolders: string[] } {
  const { files, project } = snapshot;
  const scans = targets
    .filter((target) => files.kindOf(target) === 'folder')
    .map((folder) =>
      folder === project ? snapshot.repositoryScan() : finish(scanRepository(files, project, folder)),
    );
  const named = targets.filter((target) => files.kindOf(target) !== 'folder');
  const paths = new Set([...named, ...scans.flatMap(lintablePaths)]);
  const isLinkToOneOfThem = (path: string): boolean => {
    const target = files.kindOf(path) === 'link' ? files.realPath(path) : undefined;
    return target !== undefined && paths.has(target);
  };
  return {
    paths: [...paths].filter((path) => !isLinkToOneOfThem(path)).sort(compareCodePoints),
    unreadableFolders: scans.flatMap((scan) => scan.unreadableFolders),
  };
}

export function documentsBelow(snapshot: Snapshot, targets: readonly string[]): Document[] {
  return pathsBelow(snapshot, targets).paths.flatMap((path) => lintableDocument(snapshot, path) ?? []);
}

/** Whether a check of these targets would have seen a file's findings, were there any. */
export function reachOf(
  targets: readonly string[],
  unreadableFolders: readonly string[],
): (file: string) => boolean {
  return (file) =>
    targets.some((target) => isWithin(target, file)) &&
    !unreadableFolders.some((folder) => isWithin(folder, file));
}

/** Lints what lies at or below these real paths. References resolve against the whole workspace. */
export function check(snapshot: Snapshot, targets: readonly string[], usesBaseline = true): CheckResult {
  const { paths, unreadableFolders } = pathsBelow(snapshot, targets);
  const result = { files: 0, documents: 0, diagnostics: [] as Diagnostic[], accepted: 0, unreadableFolders };
  for (const path of paths) {
    const document = lintableDocument(snapshot, path);
    if (!document) continue;
    const found = lintWithoutBaseline(snapshot, document);
    const left = usesBaseline ? newFindings(snapshot, found) : found;
    for (const diagnostic of left) result.diagnostics.push(diagnostic);
    result.accepted += found.length - left.length;
    result.documents++;
    if (document.kind === 'skill') result.files++;
    // Bundled pages are often most of a repository's text, and few are needed twice.
    if (document.kind === 'bundled') snapshot.files.release?.(path);
  }
  const recorded = usesBaseline ? countEntries(snapshot, reachOf(targets, unreadableFolders)) : 0;
  return { ...result, stale: recorded - result.accepted };
}
