import { messageOf } from '../../../../shared/failure.ts';
import { plural } from '../../../../shared/plural.ts';
import { documentsBelow } from '../../../app/check.ts';
import type { Ports } from '../../../app/ports.ts';
import { relativePath } from '../../../catalog/paths.ts';
import { lintDocument, lintWithoutBaseline } from '../../../lint/lint.ts';
import { settleFixes, type FixedFile } from '../../../lint/settle.ts';
import { savedText } from '../../../syntax/text-file.ts';
import { EXIT, type ExitStatus } from '../../exit.ts';
import { formatDiff } from '../../formats/diff.ts';
import { print, tell } from '../../output.ts';
import { snapshotFor, type CheckOptions, type Job } from './job.ts';

export function printFixes(jobs: readonly Job[], options: CheckOptions): ExitStatus {
  const fixed = fixedFiles(jobs, options);
  if (fixed.length > 0) print(formatDiff(process.cwd(), fixed));
  tell(fixed.length > 0 ? `\`--fix\` would fix ${tally(fixed)}.` : 'Nothing to fix.');
  return fixed.length > 0 ? EXIT.refused : EXIT.fine;
}

/** Gives what to tell the user. A file that cannot be written keeps its findings, and stops no other. */
export async function writeFixes(
  { disk, writer }: Ports,
  jobs: readonly Job[],
  options: CheckOptions,
): Promise<string[]> {
  const written: FixedFile[] = [];
  const messages: string[] = [];
  for (const fixed of fixedFiles(jobs, options)) {
    const { path } = fixed.before;
    try {
      const current = disk.read(path, Infinity)?.file;
      if (!current || savedText(current) !== savedText(fixed.before)) throw new Error('it changed meanwhile');
      await writer.replace(path, savedText(fixed.after));
      written.push(fixed);
    } catch (error) {
      messages.push(`warning: ${relativePath(process.cwd(), path)} was not fixed: ${messageOf(error)}`);
    }
  }
  for (const { workspace } of jobs) workspace.store.refresh(written.map(({ before }) => before.path));
  return written.length > 0 ? [...messages, `Fixed ${tally(written)}.`] : messages;
}

/** Under its real path, so that a file behind links is fixed once and they stay links. */
function fixedFiles(jobs: readonly Job[], options: CheckOptions): FixedFile[] {
  const byRealPath = new Map<string, FixedFile>();
  const lint = options.baseline && !options.updateBaseline ? lintDocument : lintWithoutBaseline;
  for (const job of jobs) {
    const snapshot = snapshotFor(job, options);
    for (const fixed of settleFixes(snapshot, documentsBelow(snapshot, job.targets), lint)) {
      const path = snapshot.files.realPath(fixed.before.path) ?? fixed.before.path;
      byRealPath.set(path, { ...fixed, before: { ...fixed.before, path } });
    }
  }
  return [...byRealPath.values()];
}

function tally(fixed: readonly FixedFile[]): string {
  const problems = fixed.reduce((sum, { fixes }) => sum + fixes, 0);
  return `${plural(problems, 'problem')} in ${plural(fixed.length, 'file')}`;
}
