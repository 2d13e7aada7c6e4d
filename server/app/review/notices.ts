import path from 'node:path';
import { isWithin } from '../../catalog/paths.ts';
import type { Notice } from '../../prepare/user-interface.ts';
import { gitIn } from '../repository.ts';
import type { Workspace } from '../workspace.ts';
import { oneLine, type Finding } from './findings.ts';
import { lineAfter } from './patch.ts';

const SEVERITIES = ['error', 'error', 'warning', 'info'] as const;
const MOST_BYTES = 16 * 1024 * 1024;

/** The diagnostic for a finding, if its line is in a file of the project. `commit` is the one that was reviewed. */
export async function noticeOf(
  workspace: Workspace,
  finding: Finding,
  number: number,
  commit: string | undefined,
): Promise<Notice | undefined> {
  const { project, ports } = workspace;
  const target = ports.disk.realPath(path.resolve(project, finding.path));
  if (target === undefined || !isWithin(project, target) || ports.disk.kindOf(target) !== 'file')
    return undefined;

  const later =
    commit === undefined
      ? undefined
      : await gitIn(workspace)(['diff', '--unified=0', '--inter-hunk-context=0'], {
          names: [commit],
          pathspecs: [`:(literal)${target}`],
        });
  if (later?.ok === false) return undefined;
  const [line, endLine] = [finding.line, finding.endLine ?? finding.line].map((each) =>
    lineAfter(later?.stdout ?? '', each),
  );
  const file = ports.disk.read(target, MOST_BYTES)?.file;
  const lastLine = !file || file.fault ? Infinity : file.text.replace(/\n$/, '').split('\n').length;
  if (line === undefined || line > lastLine) return undefined;
  return {
    path: target,
    line,
    endLine: Math.min(endLine ?? line, lastLine),
    severity: SEVERITIES[finding.priority] ?? 'info',
    code: 'review',
    message: `Finding ${number} [P${finding.priority}]: ${oneLine(finding.title)}\n${finding.body}`.trimEnd(),
  };
}
