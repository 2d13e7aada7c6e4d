import type { Ports } from '../../../app/ports.ts';
import { EXIT, type ExitStatus } from '../../exit.ts';
import { FORMATS } from '../../formats/index.ts';
import { openTargets } from '../../open.ts';
import { print, tell } from '../../output.ts';
import type { CheckOptions } from './job.ts';
import { buildReport, tellAsides } from './report.ts';

export async function runCheck(
  ports: Ports,
  paths: readonly string[],
  options: CheckOptions,
): Promise<ExitStatus | void> {
  if (options.watch) return (await import('./watch.ts')).watch(ports, paths, options);
  const jobs = await openTargets(ports, paths);
  if (options.diff) return (await import('./fix.ts')).printFixes(jobs, options);

  const fixed = options.fix ? await (await import('./fix.ts')).writeFixes(ports, jobs, options) : undefined;
  if (options.updateBaseline) await (await import('./update-baseline.ts')).updateBaselines(jobs, options);
  const report = buildReport(ports, jobs, options);
  tellAsides(report, options);
  print((await FORMATS[options.format].load())(report));
  for (const message of fixed ?? []) tell(message);
  const fails = report.diagnostics.some(({ severity }) => severity === 'error' || options.strict);
  return fails ? EXIT.refused : EXIT.fine;
}
