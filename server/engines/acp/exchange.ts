import type { PromptResponse, SessionUpdate, StopReason } from '@agentclientprotocol/sdk';
import type { Turn, TurnEnd } from '../../conversation/engine.ts';
import { AgentCalls, type CallContext } from './agent-calls.ts';
import type { Agent } from './agent.ts';

/** How long an agent has to obey Stop before it is ended. */
const CANCEL_MILLISECONDS = 3000;

const NOTICES = new Map<StopReason, string>([
  ['max_tokens', "The reply was cut off at the model's limit."],
  ['max_turn_requests', 'The agent reached its limit of requests in one turn. Send again to go on.'],
  ['refusal', 'The model refused to go on. The agent leaves this turn out of the next request.'],
  ['cancelled', 'The agent ended the turn early.'],
]);

export interface Prompt {
  readonly sessionId: string;
  readonly text: string;
  readonly signal: AbortSignal;
  /** The seconds that the agent may be silent. */
  readonly patience: number;
}

/** An agent forgets a prompt that was refused. */
export type PromptEnd = TurnEnd & { readonly wasRefused: boolean };

/** One prompt, from sending it to the agent's last word. Without a turn, what the agent says is dropped. */
export class Exchange {
  readonly turn: Turn | undefined;
  readonly calls: AgentCalls | undefined;
  #silence: NodeJS.Timeout | undefined;
  #waits = 0;
  #hasAnswered = false;
  /** Of the text last heard, unless a tool call has come since. */
  #messageId: string | undefined;

  constructor(turn: Turn | undefined, context: CallContext) {
    this.turn = turn;
    this.calls = turn && new AgentCalls(turn, context);
  }

  async run(agent: Agent, { sessionId, text, signal, patience }: Prompt): Promise<PromptEnd> {
    signal.throwIfAborted();
    let deadline: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      agent.cancel(sessionId);
      deadline = setTimeout(() => agent.giveUp('did not stop, so it was ended.'), CANCEL_MILLISECONDS);
    };
    signal.addEventListener('abort', cancel);
    this.#silence = setTimeout(() => {
      if (this.#waits > 0 || this.calls?.isBusy) this.#silence?.refresh();
      else agent.giveUp(`said nothing for ${patience} seconds ("timeoutSeconds").`);
    }, patience * 1000);
    try {
      const answer = agent.request<
        PromptResponse & { usage?: { inputTokens: number; outputTokens: number } }
      >('session/prompt', { sessionId, prompt: [{ type: 'text', text }] });
      this.turn?.sent();
      const { stopReason, usage } = await answer;
      if (usage) this.turn?.usage({ inputTokens: usage.inputTokens, outputTokens: usage.outputTokens });
      const silent = this.#hasAnswered ? undefined : 'The agent ended the turn without a reply.';
      const notice = signal.aborted ? undefined : (NOTICES.get(stopReason) ?? silent);
      return { ok: true, notice, wasRefused: stopReason === 'refusal' };
    } finally {
      signal.removeEventListener('abort', cancel);
      clearTimeout(deadline);
      clearTimeout(this.#silence);
      this.#silence = undefined;
      await this.calls?.finish();
    }
  }

  /** The agent is silent with good reason while it waits for us. */
  async whileWaiting<Result>(work: Promise<Result>): Promise<Result> {
    this.#waits++;
    this.#hasAnswered = true;
    try {
      return await work;
    } finally {
      this.#waits--;
      this.noteLife();
    }
  }

  noteLife(): void {
    this.#silence?.refresh();
  }

  hear(update: SessionUpdate): void {
    if (update.sessionUpdate === 'agent_message_chunk') {
      const { content, messageId } = update;
      if (messageId && this.#messageId && messageId !== this.#messageId) this.turn?.text('\n\n');
      this.#messageId = messageId ?? this.#messageId;
      this.#hasAnswered = true;
      this.turn?.text(
        content.type === 'text'
          ? content.text
          : `[${'uri' in content && content.uri ? content.uri : content.type}]`,
      );
    } else if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') {
      this.#hasAnswered = true;
      this.#messageId = undefined;
      this.calls?.update(update, update.sessionUpdate === 'tool_call');
    } else if (update.sessionUpdate === 'usage_update') {
      this.turn?.usage({ usedTokens: update.used, contextTokens: update.size });
    }
  }
}
