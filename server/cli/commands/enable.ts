import { setEnabled } from '../../app/commands/enable.ts';
import type { Ports } from '../../app/ports.ts';
import { EXIT, type ExitStatus } from '../exit.ts';
import { openContext } from '../open.ts';
import { reportFailure, tell } from '../output.ts';

export async function runEnable(ports: Ports, name: string, enabled: boolean): Promise<ExitStatus> {
  const result = await setEnabled(await openContext(ports), name, enabled);
  if (!result.ok) return reportFailure(result);
  tell(`${enabled ? 'Enabled' : 'Disabled'} ${name} in this workspace.`);
  return EXIT.fine;
}
