import { failure, type Failure } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import { addressOf } from '../catalog/address.ts';
import type { Plan, PlannedSkill } from '../plan/plan.ts';
import type { ToolRule } from '../syntax/tool-rules.ts';
import { clearPlan, TOO_LARGE, type ClearedSkill } from './gates.ts';
import type { HookContext, HookEvent } from './hooks/events.ts';
import type { HookLayer } from './hooks/layers.ts';
import { runHooks } from './hooks/run.ts';
import { runInjection } from './injections.ts';
import { hookContextBlock, joinBlocks, layOutPrompt } from './prompt.ts';
import type { Runtime } from './runtime.ts';

export interface Contribution extends PlannedSkill {
  readonly address: string;
  /** Trimmed, and as yet without a `Skill source:` line or escapes. */
  readonly body: string;
}

export interface Prepared {
  readonly ok: true;
  readonly plan: Plan;
  /** Exactly what the model is sent. */
  readonly prompt: string;
  /** In preparation order. */
  readonly contributions: readonly Contribution[];
  /** What the commands allow for the request, as far as they are trusted. */
  readonly grants: readonly ToolRule[];
  /** For the user's prompt, every layer of its turn. For a model's call, only the skill's own. */
  readonly hooks: readonly HookLayer[];
  /** For the user: what hooks had to say. */
  readonly messages: readonly string[];
  /** For the user: what was left out or ignored. */
  readonly warnings: readonly string[];
}

const CANCELLED = failure('cancelled', 'Preparation was cancelled.');

/** Checks every gate of the plan, and only then runs its injections and the prompt's hooks. */
export async function preparePlan(runtime: Runtime, plan: Plan): Promise<Prepared | Failure> {
  const prepared = await prepareUntilCancelled(runtime, plan);
  return runtime.signal?.aborted ? CANCELLED : prepared;
}

async function prepareUntilCancelled(runtime: Runtime, plan: Plan): Promise<Prepared | Failure> {
  const cleared = await clearPlan(runtime, plan);
  if (!cleared.ok) return cleared;
  const { hooks, grants } = cleared;
  const context: HookContext[] = [];
  const messages: string[] = [];
  const warnings = [...cleared.warnings];

  /** The text after the event's handlers have seen it. */
  const review = async (
    layers: readonly HookLayer[],
    event: HookEvent,
    text: string,
  ): Promise<string | Failure> => {
    if (plan.origin !== 'user' || layers.length === 0) return text;
    const outcome = await runHooks(runtime, layers, { ...event, fields: { prompt: text, ...event.fields } });
    if (outcome.decision === 'block')
      return failure('hook-blocked', `A hook blocked the prompt: ${outcome.reason}`);
    context.push(...outcome.context);
    messages.push(...outcome.messages);
    warnings.push(...outcome.warnings);
    return outcome.fields.prompt as string;
  };

  const commandPaths = new Set(plan.commands.map(({ skill }) => skill.path));
  const contributions = new Map<PlannedSkill, Contribution>();
  let room = LIMITS.promptBytes;
  for (const each of cleared.skills) {
    const { planned } = each;
    const { skill, name } = planned;
    const filled = await completeBody(runtime, each, room);
    if (typeof filled !== 'string') return filled;
    const body = await review(
      hooks.filter(({ path }) => path === skill.path || !commandPaths.has(path)),
      { name: 'UserPromptExpansion', fields: { skill_name: name, arguments: planned.arguments } },
      filled,
    );
    if (typeof body !== 'string') return body;
    room -= body.length;
    contributions.set(planned, { ...planned, address: addressOf(skill, name), body: body.trim() });
  }

  const all = [...contributions.values()];
  const laidOut = layOutPrompt(
    all.filter(({ role }) => role !== 'command'),
    plan.commands.map((command) => contributions.get(command) as Contribution),
    plan.text,
  );
  if (Buffer.byteLength(laidOut) > LIMITS.promptBytes) return TOO_LARGE;
  const submitted = await review(
    hooks,
    { name: 'UserPromptSubmit', mustKeep: all.length > 0 ? laidOut : '' },
    laidOut,
  );
  if (typeof submitted !== 'string') return submitted;
  const prompt = joinBlocks(submitted, hookContextBlock(context));
  if (Buffer.byteLength(prompt) > LIMITS.promptBytes) return TOO_LARGE;
  return {
    ok: true,
    plan,
    prompt,
    contributions: all,
    grants,
    hooks,
    messages,
    warnings: [...new Set(warnings)],
  };
}

async function completeBody(
  runtime: Runtime,
  { planned, pieces, code, fallback }: ClearedSkill,
  room: number,
): Promise<string | Failure> {
  let text = '';
  for (const piece of pieces) {
    const output =
      typeof piece === 'string'
        ? piece
        : await runInjection(runtime, planned, piece, code.get(piece) as string);
    if (typeof output !== 'string') return output;
    text += output;
    if (text.length > room) return TOO_LARGE;
  }
  return joinBlocks(text.trim(), fallback);
}
