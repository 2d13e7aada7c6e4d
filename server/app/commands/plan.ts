import type { CommandInput } from '../../../shared/commands/table.ts';
import type { Failure } from '../../../shared/failure.ts';
import type { Plan } from '../../plan/plan.ts';
import { planSubmission } from '../../plan/planner.ts';
import { summarisePlan, type PlanSummary } from '../../plan/summary.ts';
import { triedSkill } from './compose.ts';
import type { CommandContext } from './context.ts';
import { planReport } from './plan-report.ts';
import { promptOf, type DraftInput } from './submission.ts';

/** It reads the saved skills, as Send does. */
export async function planDraft(context: CommandContext, input: DraftInput): Promise<Plan | Failure> {
  const found = await promptOf(context, input);
  return found.ok ? planSubmission(context.workspace.savedSnapshot(), found.submission) : found;
}

export async function plan(
  context: CommandContext,
  input: CommandInput<'plan'>,
): Promise<PlanSummary | Failure> {
  const planned = await planDraft(context, input);
  return planned.ok ? summarisePlan(planned) : planned;
}

export async function showPlan(context: CommandContext, input: DraftInput): Promise<{ ok: true } | Failure> {
  const tried = triedSkill(context);
  if (tried?.ok === false) return tried;
  const planned = await planDraft(context, tried ?? input);
  if (!planned.ok) return planned;
  await context.ui.showReport(planReport(context.workspace.savedSnapshot(), planned));
  return { ok: true };
}
