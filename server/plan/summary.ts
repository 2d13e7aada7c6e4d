import { writtenGrantsOf } from '../permissions/grants.ts';
import type { Plan, Role } from './plan.ts';

/** A plan as JSON. */
export interface PlanSummary {
  readonly ok: true;
  readonly commands: readonly string[];
  readonly arguments: string;
  readonly instructions: readonly string[];
  readonly unavailable: readonly string[];
  readonly fork: boolean;
  readonly policyOwner: string | null;
  readonly model: string | null;
  readonly effort: string | null;
  /** The `allowed-tools` of the commands, as written. Those of a project skill count only once it is trusted. */
  readonly grants: readonly string[];
  /** Null where no command narrows the tools. */
  readonly primitives: readonly string[] | null;
  readonly contributions: readonly { name: string; role: Role; arguments: string; requiredBy?: string }[];
}

export function summarisePlan(plan: Plan): PlanSummary {
  const names = new Map(plan.contributions.map(({ skill, name }) => [skill.source, name]));
  return {
    ok: true,
    commands: plan.commands.map(nameOf),
    arguments: plan.arguments,
    instructions: plan.instructions.map(nameOf),
    unavailable: plan.unavailable.map(nameOf),
    fork: plan.isFork,
    policyOwner: plan.policyOwner?.name ?? null,
    model: plan.modelChoice.model ?? null,
    effort: plan.modelChoice.effort ?? null,
    grants: [...new Set(plan.commands.flatMap(({ skill }) => writtenGrantsOf(skill)))],
    primitives: plan.primitives === 'unrestricted' ? null : plan.primitives,
    contributions: plan.contributions.map(({ name, role, arguments: given, via }) => ({
      name,
      role,
      arguments: given,
      requiredBy: via && names.get(via.parent.skill.source),
    })),
  };
}

function nameOf({ name }: { readonly name: string }): string {
  return name;
}
