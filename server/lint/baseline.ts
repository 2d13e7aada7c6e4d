import path from 'node:path';
import { failure, type Failure } from '../../shared/failure.ts';
import { groupBy } from '../catalog/group.ts';
import { compareCodePoints, relativePath } from '../catalog/paths.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { parseJson } from '../syntax/json.ts';
import { memoize } from '../syntax/memo.ts';
import type { TextFile } from '../syntax/text-file.ts';
import { fingerprintOf } from './fingerprint.ts';
import type { Diagnostic } from './lint.ts';

/** The findings that a repository has accepted: by path in the workspace, `RULE MARKED LINE` for each. */
export type Baseline = ReadonlyMap<string, readonly string[]>;

type ReadBaseline = { readonly ok: true; readonly baseline: Baseline } | Failure<'invalid-settings'>;

export const BASELINE_FILE = path.join('.skillwright', 'baseline.json');

const FORMAT_VERSION = 1;
const NO_BASELINE: ReadBaseline = { ok: true, baseline: new Map() };

export function baselinePath(project: string): string {
  return path.join(project, BASELINE_FILE);
}

export function baselineOf({ files, project }: Snapshot): ReadBaseline {
  return readBaseline(files.read(baselinePath(project)));
}

export function readBaseline(file: TextFile | undefined): ReadBaseline {
  return file ? parseBaseline(file) : NO_BASELINE;
}

// Checked by hand: a schema would load zod on every run.
const parseBaseline = memoize((file: TextFile): ReadBaseline => {
  const invalid = (cause: string): ReadBaseline => failure('invalid-settings', `${file.path} ${cause}`);
  const corrupt = (cause: string): ReadBaseline =>
    invalid(`${cause}. Restore it, or delete it and run \`skillwright check --update-baseline\`.`);
  if (file.fault?.kind === 'too-large') return corrupt('is larger than 64 MiB');
  const json = parseJson(file);
  if (!json.ok) return corrupt(json.message);
  const { version, files } = (json.value ?? {}) as { version?: unknown; files?: unknown };
  if (typeof version === 'number' && version > FORMAT_VERSION)
    return invalid(`has format version ${version}, which needs a newer skillwright.`);
  const entries = typeof files === 'object' && files !== null ? Object.entries(files) : undefined;
  const isList = (value: unknown): boolean =>
    Array.isArray(value) && value.every((each) => typeof each === 'string');
  if (version !== FORMAT_VERSION || !entries?.every(([, value]) => isList(value)))
    return corrupt('is not a baseline');
  return { ok: true, baseline: new Map(entries) };
});

/** The findings of one file that the baseline does not account for. An entry accounts for one finding. */
export function newFindings(snapshot: Snapshot, diagnostics: Diagnostic[]): Diagnostic[] {
  const [first] = diagnostics;
  const read = first && baselineOf(snapshot);
  const entries = read?.ok && read.baseline.get(relativePath(snapshot.project, first?.file.path ?? ''));
  if (!entries) return diagnostics;

  // Unchanged lines are matched first, so that among look-alikes the new one is the one reported.
  const exact = groupBy(entries, (entry) => entry);
  const changed = diagnostics.filter((each) => exact.get(entryOf(each))?.pop() === undefined);
  const withoutLine = (entry: string): string => entry.slice(0, entry.lastIndexOf(' '));
  const loose = groupBy([...exact.values()].flat(), withoutLine);
  return changed.filter((each) => loose.get(withoutLine(entryOf(each)))?.pop() === undefined);
}

/** How many findings the baseline holds for the paths checked. */
export function countEntries(snapshot: Snapshot, wasChecked: (file: string) => boolean): number {
  const read = baselineOf(snapshot);
  let count = 0;
  for (const [name, entries] of read.ok ? read.baseline : [])
    if (wasChecked(path.resolve(snapshot.project, name))) count += entries.length;
  return count;
}

/** The text of a baseline that accepts these findings, and keeps the old entries of the paths not checked. */
export function writeBaseline(
  project: string,
  old: Baseline,
  wasChecked: (file: string) => boolean,
  diagnostics: readonly Diagnostic[],
): string {
  const kept = [...old].filter(([name]) => !wasChecked(path.resolve(project, name)));
  const found = [...groupBy(diagnostics, ({ file }) => relativePath(project, file.path))].map(
    ([name, group]) => [name, group.map(entryOf).sort()] as const,
  );
  const files = Object.fromEntries([...kept, ...found].sort(([a], [b]) => compareCodePoints(a, b)));
  return `${JSON.stringify({ version: FORMAT_VERSION, files }, undefined, 2)}\n`;
}

function entryOf(diagnostic: Diagnostic): string {
  const { marked, line } = fingerprintOf(diagnostic);
  return `${diagnostic.rule} ${marked} ${line}`;
}
