import { revokeTrust, trust } from '../../app/commands/trust.ts';
import type { Ports } from '../../app/ports.ts';
import type { UserInterface } from '../../prepare/user-interface.ts';
import { EXIT, type ExitStatus } from '../exit.ts';
import { openContext } from '../open.ts';
import { reportFailure, tell } from '../output.ts';

export interface TrustOptions {
  readonly yes?: boolean;
  readonly revoke?: boolean;
}

export async function runTrust(ports: Ports, { yes, revoke }: TrustOptions): Promise<ExitStatus> {
  const context = await openContext(ports);
  const canAsk = process.stdin.isTTY && process.stderr.isTTY;
  // With nobody to answer, the list is still worth having.
  const showOnly: UserInterface['ask'] = async ({ details }) =>
    void (details && (await context.ui.showReport(details)));
  const ui = canAsk ? context.ui : { ...context.ui, ask: showOnly };
  const result = await (revoke ? revokeTrust(context) : trust({ ...context, ui }, yes));
  if (result.ok) return EXIT.fine;
  if (result.error.code !== 'unanswered' || canAsk) return reportFailure(result);
  tell('Trust is unchanged: there is no terminal to ask on. To trust all of this, add --yes.');
  return EXIT.refused;
}
