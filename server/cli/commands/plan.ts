import { planReport } from '../../app/commands/plan-report.ts';
import { planDraft } from '../../app/commands/plan.ts';
import type { Ports } from '../../app/ports.ts';
import { summarisePlan } from '../../plan/summary.ts';
import { EXIT, type ExitStatus } from '../exit.ts';
import { openContext } from '../open.ts';
import { printJson, reportFailure } from '../output.ts';
import { textArgument } from '../text-argument.ts';

export async function runPlan(
  ports: Ports,
  given: string,
  { json }: { json?: boolean },
): Promise<ExitStatus> {
  const context = await openContext(ports);
  const plan = await planDraft(context, { text: await textArgument(given) });
  if (!plan.ok) return reportFailure(plan, json);
  if (json) printJson(summarisePlan(plan));
  else await context.ui.showReport(planReport(context.workspace.savedSnapshot(), plan));
  return EXIT.fine;
}
