import type { HookEventName } from '../../syntax/hooks.ts';

export interface HookEvent {
  readonly name: HookEventName;
  /** What matchers see: the tool's name, the agent's role, the trigger or the reason. */
  readonly target?: string;
  /** The event's own keys on standard input, such as `tool_name`, `tool_use_id` and `tool_input`. */
  readonly fields?: Readonly<Record<string, unknown>>;
  /** Text that a rewritten prompt must still contain. */
  readonly mustKeep?: string;
}

export interface HookContext {
  readonly event: HookEventName;
  readonly text: string;
}

/** What the handlers of one event came to. Whatever the event does not permit is absent. */
export interface HookOutcome {
  /** `block` is also a denial. An `allow` does not override a deny rule. */
  readonly decision?: 'allow' | 'ask' | 'block';
  readonly reason?: string;
  /** For the model, through `hookContextBlock`. */
  readonly context: readonly HookContext[];
  /** The event's fields after every rewrite: `prompt`, `tool_input`, `tool_response` or `error`. */
  readonly fields: Readonly<Record<string, unknown>>;
  /** For the user: what handlers had to say. */
  readonly messages: readonly string[];
  /** For the user: handlers that failed and were ignored. */
  readonly warnings: readonly string[];
}

export interface Powers {
  readonly decisions?: readonly NonNullable<HookOutcome['decision']>[];
  readonly addsContext?: true;
  /** The field that a handler may replace. */
  readonly rewrites?: 'prompt' | 'tool_input' | 'tool_response' | 'error';
}

const GATE: Powers = { decisions: ['block'], addsContext: true };

export const POWERS: Readonly<Record<HookEventName, Powers>> = {
  SessionStart: { addsContext: true },
  UserPromptExpansion: { ...GATE, rewrites: 'prompt' },
  UserPromptSubmit: { ...GATE, rewrites: 'prompt' },
  PreToolUse: { decisions: ['block', 'ask'], addsContext: true, rewrites: 'tool_input' },
  PermissionRequest: { decisions: ['block', 'ask', 'allow'] },
  PermissionDenied: { addsContext: true },
  PostToolUse: { addsContext: true, rewrites: 'tool_response' },
  PostToolUseFailure: { addsContext: true, rewrites: 'error' },
  PreCompact: GATE,
  PostCompact: {},
  SubagentStart: GATE,
  SubagentStop: {},
  Stop: {},
  StopFailure: {},
  SessionEnd: {},
};
