import type { Failure } from '../../shared/failure.ts';

/** What carries a conversation to a model. Making one starts nothing. */
export interface Engine {
  /** Equal for engines that can take up one another's sessions. */
  readonly id: string;
  /** For people: the agent's or the model's name. */
  readonly name: string;
  /**
   * An agent has a shell and other tools of its own, and reads the project's skills itself. We see only the
   * calls that it chooses to ask about, so a command with a restriction on tools is refused.
   */
  readonly isAgent: boolean;
  readonly contextTokens?: number;
  /** Its key, which is struck from all that is recorded, shown or handed to a hook. */
  readonly secret?: string;
  open(options: SessionOptions): Promise<{ readonly ok: true; readonly session: EngineSession } | Failure>;
}

export interface SessionOptions {
  /** Where the engine works. */
  readonly folder: string;
  /** The `id` of an earlier session to take up. */
  readonly resume?: string;
  /** The frozen prefix: how to use skills, the catalog, and a fork's role. */
  readonly instructions: string;
  /** Our tools. A call of one goes to the running turn's `callTool`. */
  readonly tools: readonly ToolDefinition[];
  readonly signal: AbortSignal;
}

/** One conversation or fork in an engine. It takes one turn at a time, and none of its methods throws. */
export interface EngineSession {
  /** Kept in the log, for `resume`. */
  readonly id?: string;
  /** False where `resume` was absent or came to nothing. The next prompt then begins with an excerpt of the log. */
  readonly knowsHistory: boolean;
  /** Whether an agent has died, or had to be ended, since its last turn. */
  readonly isLost?: boolean;
  /** After a failure the session is closed, and the next turn opens another. */
  send(turn: Turn): Promise<TurnEnd | Failure>;
  /** `summary` replaces the messages. An agent, which keeps its own history, gives none. */
  compact(request: CompactRequest): Promise<{ readonly ok: true; readonly summary?: string } | Failure>;
  /** What can be chosen beside this policy, which fails as it would fail a turn. No prompt is sent. */
  offer(policy: ModelPolicy, signal: AbortSignal): Promise<ModelOffer | Failure>;
  close(): Promise<void>;
}

export interface ModelOffer {
  readonly ok: true;
  /** What a turn gets when nothing is chosen. */
  readonly usual: ModelPolicy;
  /** What a turn with the policy would get, by the engine's own names. */
  readonly chosen: ModelPolicy;
  /** Empty where the engine lists none. */
  readonly models: readonly string[];
  /** Those of the chosen model. */
  readonly efforts: readonly string[];
}

export interface TurnEnd {
  readonly ok: true;
  /** Why the reply is not whole, where it is not: a limit or a refusal. */
  readonly notice?: string;
}

/**
 * One prompt and all that follows from it. A method that returns a promise settles once its record is synced.
 * None rejects: where the log fails, `signal` is aborted first, so look at it before the next step.
 */
export interface Turn {
  /** Already in the log, and the last of `messages()`. */
  readonly prompt: string;
  /** For this turn only. A value that the engine does not support fails the turn before anything is sent. */
  readonly policy: ModelPolicy;
  /** Those of the session's tools that this turn may use now. A skill that the model invokes can take some away. */
  readonly tools: readonly ToolDefinition[];
  /** Stop. The engine then returns soon, with any result. */
  readonly signal: AbortSignal;
  /** The context so far, replayed from the log, for an engine that keeps none. */
  messages(): Promise<readonly Message[]>;
  /** Says that the prompt, with every tool result so far, is on its way to the model. */
  sent(): void;
  /** More of the reply. */
  text(chunk: string): void;
  /** Records the text so far and the calls that came with it as one model response. */
  respond(calls: readonly ToolCall[]): Promise<void>;
  /** Runs one of our tools, with its hooks and approval, and records the call and the result. */
  callTool(call: ToolCall): Promise<ToolResult>;
  /** Answers an agent's request from the deny rules, grants, hooks and mode, or by asking the user. */
  permit(request: PermissionRequest): Promise<boolean>;
  /** Records that the agent has begun to use a tool of its own. */
  toolStarted(call: AgentToolCall): Promise<void>;
  /** Records how that ended. `paths` are those that were not known at the start. */
  toolEnded(id: string, result: ToolResult, paths?: readonly string[]): Promise<void>;
  /** Summarises the turns before this one, through the session's `compact`. False where that made no room. */
  compact(): Promise<boolean>;
  usage(usage: Usage): void;
}

export interface ModelPolicy {
  readonly model?: string;
  readonly effort?: string;
  /** One of an agent's own modes. Any other engine ignores it. */
  readonly agentMode?: string;
}

export interface ToolDefinition {
  readonly name: string;
  readonly description: string;
  /** A JSON Schema. */
  readonly inputSchema: Readonly<Record<string, unknown>>;
}

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** Parsed JSON, or the model's own text where that was not JSON. */
  readonly input: unknown;
}

/** `name` is the one that rules and hook matchers use: Bash, Edit, Read, WebFetch, or else the agent's own. */
export interface AgentToolCall extends ToolCall {
  /** For people. */
  readonly title: string;
  /** The files that it touches, as absolute paths. They may wake path-scoped skills. */
  readonly paths?: readonly string[];
}

export interface PermissionRequest extends AgentToolCall {
  /** The shell text, where `name` is Bash. */
  readonly command?: string;
}

export interface ToolResult {
  readonly text: string;
  readonly isError?: boolean;
}

export type Message =
  | { readonly role: 'user'; readonly text: string }
  | { readonly role: 'assistant'; readonly text: string; readonly calls: readonly ToolCall[] }
  | { readonly role: 'tool'; readonly id: string; readonly name: string; readonly text: string };

export interface CompactRequest {
  readonly messages: readonly Message[];
  /** What the user wants kept. */
  readonly focus: string;
  readonly signal: AbortSignal;
}

/** What the engine reports. Input and output add up over a turn; the rest replace the last report. */
export interface Usage {
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly usedTokens?: number;
  readonly contextTokens?: number;
}
