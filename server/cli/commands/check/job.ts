import type { HostId } from '../../../../shared/hosts.ts';
import type { Workspace } from '../../../app/workspace.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { baselineOf } from '../../../lint/baseline.ts';
import { UsageError } from '../../exit.ts';
import type { FormatName } from '../../formats/index.ts';

export interface CheckOptions {
  readonly format: FormatName;
  readonly strict?: boolean;
  readonly host?: readonly HostId[];
  readonly fix?: boolean;
  readonly diff?: boolean;
  readonly baseline: boolean;
  readonly updateBaseline?: boolean;
  readonly watch?: boolean;
}

/** The real paths to check in one workspace. */
export interface Job {
  readonly workspace: Workspace;
  readonly targets: readonly string[];
}

/** The present state of a job's workspace, with the options laid over its settings. */
export function snapshotFor({ workspace }: Job, { host = [], baseline }: CheckOptions): Snapshot {
  const snapshot = workspace.snapshot();
  const read = baseline ? baselineOf(snapshot) : undefined;
  const problem = workspace.configuration.problems[0] ?? (read?.ok ? undefined : read);
  if (problem) throw new UsageError(problem.error.message);
  if (host.length === 0) return snapshot;
  const { settings } = snapshot;
  return snapshot.with({
    settings: { ...settings, hosts: [...new Set([...(settings.hosts ?? []), ...host])] },
  });
}
