import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  ToolCallUpdate,
  ToolKind,
} from '@agentclientprotocol/sdk';
import path from 'node:path';
import type { PermissionRequest, ToolDefinition, Turn } from '../../conversation/engine.ts';
import { MCP_SERVER_NAME } from '../../conversation/tools/over-mcp.ts';

export const NO_ANSWER: RequestPermissionResponse = { outcome: { outcome: 'cancelled' } };

/** The names that rules and hook matchers know. */
const TOOL_NAMES: Partial<Record<ToolKind, string>> = {
  execute: 'Bash',
  edit: 'Edit',
  delete: 'Edit',
  move: 'Edit',
  read: 'Read',
  search: 'Read',
  fetch: 'WebFetch',
};

export interface CallContext {
  readonly folder: string;
  readonly ourTools: readonly ToolDefinition[];
  /** Gemini CLI gives no input. Its ids begin with the name of the tool, and the title of a shell call is the command. */
  readonly isGemini: boolean;
}

interface Tracked {
  call: ToolCallUpdate;
  stage: 'announced' | 'started' | 'ended';
}

/** An agent's tool calls in one turn. Agents tell of a call piece by piece; the turn hears of its start and end. */
export class AgentCalls {
  readonly #turn: Turn;
  readonly #context: CallContext;
  readonly #open = new Map<string, Tracked>();
  #recorded: Promise<unknown> = Promise.resolve();

  constructor(turn: Turn, context: CallContext) {
    this.#turn = turn;
    this.#context = context;
  }

  /** Whether a tool is at work, or waits for the user, so that silence is no fault. */
  get isBusy(): boolean {
    return [...this.#open.values()].some(({ stage }) => stage === 'started');
  }

  update(update: ToolCallUpdate, isNew: boolean): void {
    // Some providers number their calls anew in each response.
    if (isNew && this.#open.get(update.toolCallId)?.stage === 'ended') this.#open.delete(update.toolCallId);
    const tracked = this.#merge(update);
    const { call } = tracked;
    // The input of a call that is pending may still be on its way.
    if (!call.status || call.status === 'pending') return;
    this.#start(tracked);
    if (call.status === 'in_progress' || tracked.stage === 'ended') return;
    tracked.stage = 'ended';
    if (this.#isOurs(call)) return;
    const result = { text: outputOf(call), isError: call.status === 'failed' };
    this.#record(this.#turn.toolEnded(call.toolCallId, result, this.#describe(call).paths));
  }

  /** Never chooses an "always": that would take later calls out of our sight. */
  async answer({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const tracked = this.#merge(toolCall);
    this.#start(tracked);
    const { call } = tracked;
    await this.#recorded;
    const { signal } = this.#turn;
    // Our own tools have their gates on our side.
    const isAllowed =
      !signal.aborted && (this.#isOurs(call) || (await this.#turn.permit(this.#describe(call))));
    const option = options.find(({ kind }) => kind === (isAllowed ? 'allow_once' : 'reject_once'));
    return option && !signal.aborted
      ? { outcome: { outcome: 'selected', optionId: option.optionId } }
      : NO_ANSWER;
  }

  /** Settles once every call that the agent told of is on record. */
  async finish(): Promise<void> {
    for (const tracked of this.#open.values()) this.#start(tracked);
    await this.#recorded;
  }

  #merge(update: ToolCallUpdate): Tracked {
    const tracked = this.#open.get(update.toolCallId) ?? { call: update, stage: 'announced' };
    const given = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
    tracked.call = { ...tracked.call, ...Object.fromEntries(given) };
    this.#open.set(update.toolCallId, tracked);
    return tracked;
  }

  #start(tracked: Tracked): void {
    if (tracked.stage !== 'announced') return;
    tracked.stage = 'started';
    if (!this.#isOurs(tracked.call)) this.#record(this.#turn.toolStarted(this.#describe(tracked.call)));
  }

  #record(writing: Promise<void>): void {
    this.#recorded = this.#recorded.then(() => writing);
  }

  /** The protocol does not say which server a tool is from, so this goes by the names that agents give them. */
  #isOurs({ toolCallId, kind, name, title }: ToolCallUpdate): boolean {
    const server = MCP_SERVER_NAME;
    return this.#context.ourTools.some(({ name: tool }) => {
      if (this.#context.isGemini) return toolCallId.startsWith(`mcp_${server}_${tool}__`);
      const spellings = [`${server}_${tool}`, `mcp__${server}__${tool}`];
      return (kind ?? 'other') === 'other' && spellings.includes(name ?? title ?? '');
    });
  }

  #describe(call: ToolCallUpdate): PermissionRequest {
    const { folder, isGemini } = this.#context;
    const title = call.title ?? call.name ?? 'a tool';
    const name = TOOL_NAMES[call.kind ?? 'other'] ?? ownName(call.name ?? title);
    const described = { id: call.toolCallId, name, title, input: call.rawInput ?? {} };
    if (call.kind === 'execute') {
      // Elsewhere a title may be a description by the model, which no grant may be matched against.
      const command = commandIn(call.rawInput) ?? (isGemini ? title : undefined);
      return { ...described, input: call.rawInput ?? { command }, command };
    }
    const places = [
      ...(call.locations ?? []),
      ...(call.content ?? []).filter((each) => each.type === 'diff'),
    ];
    return { ...described, paths: [...new Set(places.map((place) => path.resolve(folder, place.path)))] };
  }
}

/** A tool of an unknown kind must not come under the grants for a known one by bearing its name. */
function ownName(name: string): string {
  return Object.values(TOOL_NAMES).includes(name) ? `${name} (other)` : name;
}

/** The shell text of an input, which holds it as text or as the arguments of a shell. */
function commandIn(input: unknown): string | undefined {
  const { command } = (input ?? {}) as { command?: unknown };
  if (typeof command === 'string') return command;
  const words = Array.isArray(command) ? command.map(String) : [];
  const isScript =
    words.length === 3 && /^(?:\/(?:usr\/)?bin\/)?(?:ba|z)?sh -l?c$/.test(`${words[0]} ${words[1]}`);
  return isScript ? words[2] : undefined;
}

function outputOf({ content, rawOutput }: ToolCallUpdate): string {
  const texts = (content ?? []).flatMap((each) => {
    if (each.type === 'diff') return `A change to ${each.path}`;
    return each.type === 'content' && each.content.type === 'text' ? each.content.text : [];
  });
  if (texts.length > 0 || rawOutput === undefined) return texts.join('\n');
  return typeof rawOutput === 'string' ? rawOutput : JSON.stringify(rawOutput);
}
