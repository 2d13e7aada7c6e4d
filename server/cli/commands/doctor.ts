import { runChecks } from '../../app/doctor/checks.ts';
import { doctor } from '../../app/doctor/doctor.ts';
import { FileStore } from '../../app/file-store.ts';
import type { Ports } from '../../app/ports.ts';
import { projectAround } from '../../app/project-folder.ts';
import { Workspace } from '../../app/workspace.ts';
import { EXIT, type ExitStatus } from '../exit.ts';
import { printJson } from '../output.ts';
import { terminal } from '../terminal.ts';

/** Unlike the other commands, it goes on with settings that are wrong. */
export async function runDoctor(ports: Ports, { json }: { json?: boolean }): Promise<ExitStatus> {
  const currentFolder = process.cwd();
  const workspace = await Workspace.open(
    ports,
    new FileStore(ports.disk),
    projectAround(ports.disk, currentFolder),
  );
  const context = { workspace, currentFolder, ui: terminal };
  const { checks } = json ? { checks: runChecks(context) } : await doctor(context);
  if (json) printJson({ checks });
  return checks.some(({ status }) => status === 'problem') ? EXIT.refused : EXIT.fine;
}
