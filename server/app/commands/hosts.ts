import { failure, type Failure } from '../../../shared/failure.ts';
import { hostRows, summariseHosts, type HostRow, type HostsSummary } from '../hosts.ts';
import type { CommandContext } from './context.ts';
import { hostsReport } from './hosts-report.ts';

export function hosts(context: CommandContext): HostsSummary {
  return summariseHosts(rowsOf(context), context.currentFolder);
}

export async function showHosts(context: CommandContext): Promise<{ ok: true } | Failure> {
  const rows = rowsOf(context);
  if (rows.length === 0) return failure('unknown-skill', 'No skills found.');
  await context.ui.showReport(hostsReport(rows, context.currentFolder));
  return { ok: true };
}

/** The skill that the input names, or else all of the workspace. */
function rowsOf({ workspace, path }: CommandContext): HostRow[] {
  const snapshot = workspace.snapshot();
  const isSkill = path !== undefined && snapshot.documentAt(path)?.kind === 'skill';
  return hostRows(snapshot, [isSkill ? path : snapshot.project]);
}
