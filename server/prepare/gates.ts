import { failure, type Failure } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import { pluginFolderFor } from '../catalog/plugin-folder.ts';
import { decide } from '../permissions/decide.ts';
import { grantsOf } from '../permissions/grants.ts';
import type { Plan, PlannedSkill } from '../plan/plan.ts';
import type { Injection } from '../syntax/body.ts';
import type { ToolRule } from '../syntax/tool-rules.ts';
import { fillBody, type FilledBody } from './body.ts';
import { admitLayers, obstacleTo, skillLayer, workspaceLayers, type HookLayer } from './hooks/layers.ts';
import { denial, gateInjection, missingEmacs } from './injections.ts';
import type { Runtime } from './runtime.ts';
import type { TrustSubject } from './trust.ts';

export interface ClearedSkill extends FilledBody {
  readonly planned: PlannedSkill;
  readonly code: ReadonlyMap<Injection, string>;
}

/** A plan that has passed every gate. Nothing has run yet. */
export interface Cleared {
  readonly ok: true;
  readonly skills: readonly ClearedSkill[];
  readonly hooks: readonly HookLayer[];
  readonly grants: readonly ToolRule[];
  readonly warnings: readonly string[];
}

export const TOO_LARGE = failure('limit-exceeded', 'The prepared prompt would be larger than 8 MiB.');

/** Trust comes last, so that the user is not asked to trust what would be refused anyway. */
export async function clearPlan(runtime: Runtime, plan: Plan): Promise<Cleared | Failure> {
  const skills = findForbidden(runtime, plan) ?? fillSkills(runtime, plan);
  if ('ok' in skills) return skills;

  const subjectsOf = (planned: readonly PlannedSkill[]): TrustSubject[] =>
    planned.flatMap(({ skill }) => runtime.trust.subjectOf(skill) ?? []);
  const running = plan.contributions.filter(({ skill }) => skill.injections.length > 0);
  const layers = [
    ...(plan.origin === 'user' ? workspaceLayers(runtime) : []),
    ...plan.commands.flatMap(({ skill }) => skillLayer(runtime, skill) ?? []),
  ];
  const needed = subjectsOf(running);
  const wanted = [...subjectsOf(plan.commands), ...layers.flatMap(({ subject }) => subject ?? [])];
  await runtime.trust.request([...new Set([...needed, ...wanted])], needed);

  for (const planned of running) {
    const obstacle = obstacleTo(runtime, runtime.trust.subjectOf(planned.skill));
    if (obstacle) return denial(planned, planned.skill.injections[0] as Injection, obstacle);
  }
  for (const planned of running) {
    const refusal = missingEmacs(runtime, planned);
    if (refusal) return refusal;
  }
  const hooks = admitLayers(runtime, layers);
  if (!hooks.ok) return hooks;

  const warnings = [...hooks.warnings];
  const grants = plan.commands.flatMap(({ skill, name }) => {
    const own = grantsOf(skill, pluginFolderFor(runtime.snapshot, skill));
    const obstacle = own.length > 0 && obstacleTo(runtime, runtime.trust.subjectOf(skill));
    if (obstacle) warnings.push(`The \`allowed-tools\` of \`${name}\` are left out: ${obstacle}.`);
    return obstacle ? [] : own;
  });
  return { ok: true, skills, hooks: hooks.layers, grants, warnings };
}

/** A `Skill(…)` deny rule holds for what a model's call attaches, and after a namesake has given the name a prefix. */
function findForbidden({ permissions }: Runtime, { origin, contributions }: Plan): Failure | undefined {
  for (const { skill, name } of origin === 'model' ? contributions : []) {
    for (const spelling of [name, skill.rawName]) {
      const decision = decide({ tool: 'Skill', name: spelling }, permissions);
      if (decision.verdict === 'deny')
        return failure('denied', `A model may not invoke \`${name}\`: ${decision.reason}.`);
    }
  }
  return undefined;
}

function fillSkills(runtime: Runtime, plan: Plan): ClearedSkill[] | Failure {
  const skills: ClearedSkill[] = [];
  let size = 0;
  for (const planned of plan.contributions) {
    const pluginFolder = pluginFolderFor(runtime.snapshot, planned.skill);
    const values = { ...planned.skill.substitutions(planned.arguments, plan.sessionId), pluginFolder };
    const body = fillBody(planned.skill, values);
    size += body.fallback.length;
    for (const piece of body.pieces)
      size += typeof piece === 'string' ? piece.length : (piece.command.length >> 1) * values.raw.length;
    if (size > LIMITS.promptBytes) return TOO_LARGE;
    const code = new Map<Injection, string>();
    for (const injection of planned.skill.injections) {
      const gated = gateInjection(runtime, planned, injection, values);
      if (typeof gated !== 'string') return gated;
      code.set(injection, gated);
    }
    skills.push({ ...body, planned, code });
  }
  return skills;
}
