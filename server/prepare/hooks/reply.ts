import { isObject } from '../../syntax/json.ts';
import type { HookOutcome } from './events.ts';

/** What one handler asked for. */
export interface Reply extends Pick<HookOutcome, 'decision' | 'reason'> {
  readonly message?: string;
  readonly context?: string;
  readonly updatedInput?: unknown;
  readonly updatedResult?: unknown;
}

const DECISIONS = new Map<unknown, Reply['decision']>([
  ['allow', 'allow'],
  ['approve', 'allow'],
  ['ask', 'ask'],
  ['deny', 'block'],
  ['block', 'block'],
]);

/** Undefined where the output is neither empty nor one JSON object. */
export function readReply(stdout: string): Reply | undefined {
  const top = stdout.trim() === '' ? {} : parseObject(stdout.trim());
  if (!top) return undefined;
  const specific = valueIn(top, 'hookSpecificOutput');
  const levels = isObject(specific) ? [specific, top] : [top];
  const value = (...keys: string[]): unknown =>
    levels.flatMap((level) => keys.map((key) => valueIn(level, key))).find((each) => each !== undefined);
  const text = (...keys: string[]): string | undefined => textIn(value(...keys));

  const given = value('permissionDecision', 'decision');
  // Claude Code's PermissionRequest hooks nest theirs.
  const nested = isObject(given) ? given : { behavior: given };
  const stops = value('continue') === false;
  const reason = text('permissionDecisionReason', 'permissionReason', 'reason') ?? textIn(nested.message);
  return {
    decision: stops ? 'block' : DECISIONS.get(nested.behavior),
    reason: stops ? (text('stopReason') ?? reason) : reason,
    message: text('systemMessage'),
    context: text('additionalContext'),
    updatedInput: value('updatedInput'),
    updatedResult: value('updatedResult'),
  };
}

function valueIn(object: Record<string, unknown>, key: string): unknown {
  return object[key] ?? object[key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)] ?? undefined;
}

function textIn(value: unknown): string | undefined {
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
