import type { HookEvent, HookOutcome } from '../prepare/hooks/events.ts';
import type { HookLayer } from '../prepare/hooks/layers.ts';
import { runHooks } from '../prepare/hooks/run.ts';
import type { Prepared } from '../prepare/prepare.ts';
import type { Runtime } from '../prepare/runtime.ts';
import type { ToolRule } from '../syntax/tool-rules.ts';
import type { Invocation } from './records.ts';

/** What the commands of one turn bring to it. Nothing of it passes to another turn, or to or from a fork. */
export interface Scope {
  readonly grants: readonly ToolRule[];
  readonly hooks: readonly HookLayer[];
  readonly primitives: readonly string[] | 'unrestricted';
}

export function scopeOf({ grants, hooks, plan }: Prepared): Scope {
  return { grants, hooks, primitives: plan.primitives };
}

/** With a command that the model has invoked in mid-turn. */
export function joinScopes(first: Scope, second: Scope): Scope {
  const [a, b] = [first.primitives, second.primitives];
  return {
    grants: [...first.grants, ...second.grants],
    hooks: joinLayers(first.hooks, second.hooks),
    primitives: a === 'unrestricted' ? b : b === 'unrestricted' ? a : a.filter((tool) => b.includes(tool)),
  };
}

export function joinLayers(first: readonly HookLayer[], second: readonly HookLayer[]): HookLayer[] {
  return [...first, ...second.filter(({ path }) => !first.some((layer) => layer.path === path))];
}

export function invocationsOf({ contributions, plan }: Prepared): Invocation[] {
  return contributions.map(({ name, skill, address, role, arguments: given, body }) => ({
    name,
    source: skill.source,
    address,
    origin: plan.origin === 'model' ? 'model' : 'user',
    role,
    arguments: given,
    body,
  }));
}

/** Runs an event's hooks, and passes on what they have for the user. */
export async function fireHooks(
  runtime: Runtime,
  layers: readonly HookLayer[],
  event: HookEvent,
): Promise<HookOutcome> {
  const outcome = await runHooks(runtime, layers, event);
  for (const message of outcome.messages) runtime.ui.tell(message);
  if (!runtime.signal?.aborted) for (const warning of outcome.warnings) runtime.ui.tell(warning, 'warning');
  return outcome;
}
