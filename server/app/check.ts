import type { Document } from '../catalog/documents.ts';
import { compareCodePoints } from '../catalog/paths.ts';
import { scanRepository, type RepositoryScan } from '../catalog/repository-scan.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { finish } from '../catalog/walk.ts';
import { newFindings } from '../lint/baseline.ts';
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

/** The documents at or below these real paths, each once, sorted by path. */
export function documentsBelow(
  snapshot: Snapshot,
  targets: readonly string[],
): { documents: Document[]; unreadableFolders: string[] } {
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
  const documents = [...paths]
    .sort(compareCodePoints)
    .flatMap((path) => (isLinkToOneOfThem(path) ? [] : (lintableDocument(snapshot, path) ?? [])));
  return { documents, unreadableFolders: scans.flatMap((scan) => scan.unreadableFolders) };
}

/** Lints what lies at or below these real paths. References resolve against the whole workspace. */
export function check(snapshot: Snapshot, targets: readonly string[], usesBaseline = true): CheckResult {
  const { documents, unreadableFolders } = documentsBelow(snapshot, targets);
  const found = documents.map((document) => lintWithoutBaseline(snapshot, document));
  const diagnostics = found.flatMap((each) => (usesBaseline ? newFindings(snapshot, each) : each));
  return {
    files: documents.filter((document) => document.kind === 'skill').length,
    documents: documents.length,
    diagnostics,
    accepted: found.flat().length - diagnostics.length,
    unreadableFolders,
  };
}
