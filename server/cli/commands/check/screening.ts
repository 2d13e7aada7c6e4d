// A second thread lints the bundled pages ahead of the first, and marks those with no finding. They need no index, so it
// repeats none of that work. Nothing waits for it: whatever it has not marked, the first thread lints itself.
import type { Settings } from '../../../../shared/settings.ts';
import { isCleanPage, type Screen } from '../../../app/check.ts';
import { FileStore } from '../../../app/file-store.ts';
import type { Ports } from '../../../app/ports.ts';
import { Workspace } from '../../../app/workspace.ts';
import type { Environment } from '../../../catalog/environment.ts';
import { SKILL_FILE_NAME } from '../../../syntax/skill.ts';
import { UsageError } from '../../exit.ts';

interface Assignment {
  readonly project: string;
  readonly environment: Environment;
  readonly settings: Settings;
  readonly paths: readonly string[];
  /** Shared by both threads. 1 for each path that is known to be clean. */
  readonly marks: Uint8Array;
}

/** Fewer are linted sooner than a thread starts. */
const MANY_PAGES = 500;

const mayBePage = (path: string): boolean => !path.endsWith(SKILL_FILE_NAME);

// Small runs load neither.
const os = (): typeof import('node:os') => require('node:os');
const threads = (): typeof import('node:worker_threads') => require('node:worker_threads');

export const screenInThread: Screen = ({ project, environment, settings }, paths) => {
  if (paths.filter(mayBePage).length < MANY_PAGES || os().availableParallelism() < 2) return undefined;
  const marks = new Uint8Array(new SharedArrayBuffer(paths.length));
  const workerData: Assignment = { project, environment, settings, paths, marks };
  const options = { argv: ['check', '--screen'], execArgv: [], workerData };
  // A thread that fails only leaves pages unmarked.
  new (threads().Worker)(process.argv[1] as string, options).on('error', () => {}).unref();
  return (position) => Atomics.load(marks, position) === 1;
};

/** What that thread runs. */
export async function runScreening(ports: Ports): Promise<void> {
  const assignment = threads().workerData as Assignment | null;
  if (!assignment) throw new UsageError("unknown option '--screen'");
  const { project, environment, settings, paths, marks } = assignment;
  const workspace = await Workspace.open({ ...ports, environment }, new FileStore(ports.disk), project);
  const snapshot = workspace.snapshot().with({ settings });
  for (const [position, path] of paths.entries())
    if (mayBePage(path) && isCleanPage(snapshot, path)) Atomics.store(marks, position, 1);
}
