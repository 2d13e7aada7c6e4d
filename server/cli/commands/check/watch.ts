import { messageOf } from '../../../../shared/failure.ts';
import { FileStore } from '../../../app/file-store.ts';
import type { Ports } from '../../../app/ports.ts';
import { FORMATS } from '../../formats/index.ts';
import { openTargets } from '../../open.ts';
import { print, tell } from '../../output.ts';
import type { CheckOptions } from './job.ts';
import { buildReport, tellAsides } from './report.ts';

const CLEAR_SCREEN = '\x1B[2J\x1B[H';

/** Prints the report, and again whenever it would differ. The watcher keeps the process alive. */
export async function watch(ports: Ports, paths: readonly string[], options: CheckOptions): Promise<void> {
  const watcher = ports.createWatcher((changed) => store.refresh(changed), tell);
  const store: FileStore = new FileStore(ports.disk, watcher);
  const stop = (): void => watcher.removeWhere(() => true);
  const format = await FORMATS[options.format].load();
  const jobs = await openTargets(ports, paths, store).catch((error: unknown) => {
    stop();
    throw error;
  });
  for (const { workspace } of jobs) watcher.expectTree(workspace.project);
  // The reader of a pipe has left.
  process.stdout.on('error', stop);

  let shown: string | undefined;
  const run = async (): Promise<void> => {
    try {
      for (const { workspace } of jobs) await workspace.reloadConfiguration();
      const report = buildReport(ports, jobs, options);
      const text = format(report);
      if (text === shown) return;
      shown = text;
      if (process.stdout.isTTY) process.stdout.write(CLEAR_SCREEN);
      tellAsides(report, options);
      print(text);
    } catch (error) {
      shown = undefined;
      tell(`error: ${messageOf(error)}`);
    }
    tell('Watching for changes. Ctrl-C stops.');
  };
  let running = run();
  store.onDiskChange(() => (running = running.then(run)));
}
