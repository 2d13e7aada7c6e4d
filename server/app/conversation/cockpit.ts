import type { Failure } from '../../../shared/failure.ts';
import type { Engine } from '../../conversation/engine.ts';
import type { Report } from '../../syntax/report.ts';
import type { CommandContext } from '../commands/context.ts';
import { deskOf } from './desk.ts';
import { engineOf, NO_ENGINE } from './host.ts';

/** Shows a report on the conversation that the user is in. Looking starts none, and needs no engine. */
export async function showCockpit(
  context: CommandContext,
  make: (engine: Engine | undefined) => Report,
): Promise<{ ok: true } | Failure> {
  const found = await engineOf(context);
  if (!found.ok && found !== NO_ENGINE) return found;
  const refusal = await deskOf(context.workspace).reopen(context);
  if (refusal) return refusal;
  await context.ui.showReport(make(found.ok ? found.engine : undefined));
  return { ok: true };
}
