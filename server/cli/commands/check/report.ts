import { check } from '../../../app/check.ts';
import type { Ports } from '../../../app/ports.ts';
import { projectAround } from '../../../app/project-folder.ts';
import { relativePath } from '../../../catalog/paths.ts';
import { FORMATS } from '../../formats/index.ts';
import type { Report } from '../../formats/report.ts';
import { describeEmpty, describeStale, isEmpty } from '../../formats/text.ts';
import { tell } from '../../output.ts';
import { snapshotFor, type CheckOptions, type Job } from './job.ts';

export function buildReport({ disk }: Ports, jobs: readonly Job[], options: CheckOptions): Report {
  const results = jobs.map((job) => check(snapshotFor(job, options), job.targets, options.baseline));
  const total = (key: 'files' | 'documents' | 'accepted' | 'stale'): number =>
    results.reduce((sum, result) => sum + result[key], 0);
  return {
    files: total('files'),
    documents: total('documents'),
    accepted: total('accepted'),
    stale: total('stale'),
    diagnostics: results.flatMap((result) => result.diagnostics),
    unreadableFolders: results.flatMap((result) => result.unreadableFolders),
    base: FORMATS[options.format].isForCodeHost ? projectAround(disk, process.cwd()) : process.cwd(),
    hasSearched: jobs.some(({ targets }) => targets.some((target) => disk.kindOf(target) === 'folder')),
  };
}

/** Says on standard error what the report itself has no place for. */
export function tellAsides(report: Report, { format }: CheckOptions): void {
  for (const folder of report.unreadableFolders)
    tell(`warning: ${relativePath(process.cwd(), folder)} cannot be read, so nothing in it was checked.`);
  if (FORMATS[format].hasSummary) return;
  if (isEmpty(report)) tell(describeEmpty(report));
  else if (report.stale > 0) tell(describeStale(report));
}
