import type { Plan } from '../plan/plan.ts';
import { skillLayer, workspaceLayers, type HookLayer } from './hooks/layers.ts';
import type { Prepared } from './prepare.ts';
import type { Runtime } from './runtime.ts';
import { hashOf } from './trust.ts';

/** A prompt that the user has looked at. Sending it runs none of its commands a second time. */
export interface Preview {
  readonly prepared: Prepared;
  readonly basis: string;
}

/** All that a preparation rests on, short of what its commands print. */
export function basisOf(runtime: Runtime, plan: Plan): string {
  const { snapshot, trust } = runtime;
  const standing = (subject: HookLayer['subject']): unknown => subject && [subject.hash, trust.has(subject)];
  const skills = plan.contributions.map(({ skill, name, role, arguments: given }) => [
    [skill.source, name, role, given],
    hashOf(skill.file),
    standing(trust.subjectOf(skill)),
    skill.text.includes('_SESSION_ID}') && (plan.sessionId ?? ''),
  ]);
  const layers = layersOf(runtime, plan).map(({ path, hooks, subject }) => [path, hooks, standing(subject)]);
  return JSON.stringify([
    plan.text,
    plan.commands.map(({ name }) => name),
    skills,
    layers,
    snapshot.settings,
  ]);
}

/** Whether preparing the plan would start an injection or a hook. */
export function runsCommands(runtime: Runtime, plan: Plan): boolean {
  const firesWhilePreparing = ({ event }: HookLayer['hooks'][number]): boolean =>
    event === 'UserPromptSubmit' || (event === 'UserPromptExpansion' && plan.contributions.length > 0);
  return (
    plan.contributions.some(({ skill }) => skill.injections.length > 0) ||
    layersOf(runtime, plan).some(({ hooks }) => hooks.some(firesWhilePreparing))
  );
}

function layersOf(runtime: Runtime, { commands }: Plan): HookLayer[] {
  return [...workspaceLayers(runtime), ...commands.flatMap(({ skill }) => skillLayer(runtime, skill) ?? [])];
}
