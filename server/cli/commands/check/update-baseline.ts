import { plural } from '../../../../shared/plural.ts';
import { check, reachOf } from '../../../app/check.ts';
import { relativePath } from '../../../catalog/paths.ts';
import { baselinePath, readBaseline, writeBaseline } from '../../../lint/baseline.ts';
import { UsageError } from '../../exit.ts';
import { tell } from '../../output.ts';
import { snapshotFor, type CheckOptions, type Job } from './job.ts';

/** Accepts the present findings below the targets, and forgets those that have gone. */
export async function updateBaselines(jobs: readonly Job[], options: CheckOptions): Promise<void> {
  for (const job of jobs) {
    const { project, ports, store } = job.workspace;
    const { diagnostics, unreadableFolders } = check(snapshotFor(job, options), job.targets, false);
    const wasChecked = reachOf(job.targets, unreadableFolders);
    const file = baselinePath(project);
    await ports.writer.update(file, (current) => {
      const read = readBaseline(current);
      if (!read.ok) throw new UsageError(read.error.message);
      return writeBaseline(project, read.baseline, wasChecked, diagnostics);
    });
    store.refreshWritten(file);
    tell(`Recorded ${plural(diagnostics.length, 'finding')} in ${relativePath(process.cwd(), file)}.`);
  }
}
