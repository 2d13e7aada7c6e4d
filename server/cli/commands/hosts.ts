import { hostsReport } from '../../app/commands/hosts-report.ts';
import { hostRows, summariseHosts } from '../../app/hosts.ts';
import type { Ports } from '../../app/ports.ts';
import { openTargets } from '../open.ts';
import { printJson, tell } from '../output.ts';
import { terminal } from '../terminal.ts';

export interface HostsOptions {
  readonly json?: boolean;
}

export async function runHosts(
  ports: Ports,
  paths: readonly string[],
  { json }: HostsOptions,
): Promise<void> {
  const opened = await openTargets(ports, paths);
  const rows = opened.flatMap(({ workspace, targets }) => hostRows(workspace.snapshot(), targets));
  if (rows.length === 0) tell('No skills found.');
  if (json) printJson(summariseHosts(rows, process.cwd()));
  else if (rows.length > 0) await terminal.showReport(hostsReport(rows, process.cwd()));
}
