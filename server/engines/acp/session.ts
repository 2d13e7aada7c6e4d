import type { SessionNotification } from '@agentclientprotocol/sdk';
import { setTimeout as delay } from 'node:timers/promises';
import type { AcpSettings } from '../../../shared/engine-settings.ts';
import { failure, type Failure } from '../../../shared/failure.ts';
import type {
  CompactRequest,
  EngineSession,
  ModelOffer,
  ModelPolicy,
  SessionOptions,
  Turn,
  TurnEnd,
} from '../../conversation/engine.ts';
import { toolError } from '../../conversation/tools/tool.ts';
import { joinBlocks } from '../../prepare/prompt.ts';
import { NO_ANSWER } from './agent-calls.ts';
import { AgentProcess } from './agent-process.ts';
import { Agent, Complaint } from './agent.ts';
import { Exchange, type PromptEnd } from './exchange.ts';
import { ModelOptions } from './model-options.ts';
import { openToolBridge, type ToolBridge } from './tool-bridge.ts';

/** Agents take a prompt that begins with `/` or `$` for a command of their own. */
const HEADER = '[Sent with skillwright]';
const TOOLS_NOTE =
  'Skill, ListSkills and Read below are the tools of the MCP server "skillwright". Prefer them to any skill tool of your own.';
const START_SECONDS = 30;
const SILENCE_SECONDS = 300;
/** An agent lists its commands some time after its session has opened, if at all. */
const COMMANDS_MILLISECONDS = 2000;

/** One agent process with one session in it. A new process also sees skills that have changed. */
export class AcpSession implements EngineSession {
  id: string | undefined;
  knowsHistory = false;
  readonly #settings: AcpSettings;
  readonly #options: SessionOptions;
  readonly #bridge: ToolBridge;
  readonly #agent: Agent;
  #sessionId = '';
  #models: ModelOptions | undefined;
  #usualPolicy: ModelPolicy = {};
  #isGemini = false;
  #canCompact: boolean | undefined;
  #hasInstructions = false;
  #exchange: Exchange | undefined;

  /** Rejects where the program cannot be started. */
  static async start(name: string, settings: AcpSettings, options: SessionOptions): Promise<AcpSession> {
    let session: AcpSession | undefined;
    const bridge = await openToolBridge(options.tools, async (call) => {
      const exchange = session && session.#exchange;
      if (!exchange?.turn) return toolError('No turn of the conversation is running.');
      return exchange.whileWaiting(exchange.turn.callTool(call));
    });
    try {
      const running = await AgentProcess.start(settings.command, options.folder, bridge.folder);
      return (session = new AcpSession(name, settings, options, bridge, running));
    } catch (error) {
      await bridge.close();
      throw error;
    }
  }

  private constructor(
    name: string,
    settings: AcpSettings,
    options: SessionOptions,
    bridge: ToolBridge,
    running: AgentProcess,
  ) {
    this.#settings = settings;
    this.#options = options;
    this.#bridge = bridge;
    this.#agent = new Agent(name, running, settings.timeoutSeconds ?? START_SECONDS, {
      onUpdate: (notification) => this.#hear(notification),
      onPermission: async (request) =>
        this.#exchange?.calls ? this.#exchange.whileWaiting(this.#exchange.calls.answer(request)) : NO_ANSWER,
    });
  }

  get isLost(): boolean {
    return !this.#agent.isConnected;
  }

  open(): Promise<{ readonly ok: true; readonly session: EngineSession } | Failure> {
    return this.#explained(async () => {
      const { folder, resume, signal } = this.#options;
      const { agentInfo, agentCapabilities } = await this.#agent.initialize(signal);
      this.#isGemini = agentInfo?.name === 'gemini-cli';
      const place = { cwd: folder, mcpServers: [this.#bridge.server] };
      const isLoaded = resume && agentCapabilities?.loadSession && (await this.#load(resume, place));
      if (!isLoaded) await this.#create(place);
      // An agent loads a session with the model of its last turn, which may have been a skill's.
      this.id = JSON.stringify({ sessionId: this.#sessionId, ...this.#usualPolicy });
      this.knowsHistory = this.#hasInstructions;
      return { ok: true, session: this };
    });
  }

  send(turn: Turn): Promise<TurnEnd | Failure> {
    return this.#explained(async () => {
      await this.#models?.restore(this.#usualPolicy, turn.signal);
      const refusal = await this.#models?.select(turn.policy, turn.signal);
      if (refusal) return refusal;
      const hadInstructions = this.#hasInstructions;
      const prefix = hadInstructions ? [] : [TOOLS_NOTE, this.#options.instructions];
      turn.signal.throwIfAborted();
      this.#hasInstructions = true;
      const { wasRefused, ...end } = await this.#prompt(
        joinBlocks(HEADER, ...prefix, turn.prompt),
        turn.signal,
        turn,
      );
      if (wasRefused) this.#hasInstructions = hadInstructions;
      return end;
    });
  }

  async compact({ focus, signal }: CompactRequest): Promise<{ readonly ok: true } | Failure> {
    if (this.#canCompact === undefined) await delay(COMMANDS_MILLISECONDS);
    if (!this.#canCompact) return failure('unsupported', `${this.#agent.name} offers no /compact command.`);
    return this.#explained(async () => {
      await this.#prompt(`/compact ${focus}`.trim(), signal);
      // The summary may have lost the catalog.
      this.#hasInstructions = false;
      return { ok: true };
    });
  }

  offer(policy: ModelPolicy, signal: AbortSignal): Promise<ModelOffer | Failure> {
    return this.#explained(async () => {
      const options = this.#models as ModelOptions;
      const usual = this.#usualPolicy;
      const refusal = await options.select(policy, signal);
      const lists = { models: options.valuesOf('model'), efforts: options.valuesOf('effort') };
      const chosen = options.current;
      // An agent may keep a choice for its other sessions.
      await options.restore(usual, signal);
      return refusal ?? { ok: true, usual, chosen, ...lists };
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#agent.close(), this.#bridge.close()]);
  }

  async #create(place: object): Promise<void> {
    const { signal } = this.#options;
    const created = await this.#agent.ask<{ sessionId?: unknown }>('session/new', place, signal);
    if (!created.sessionId || typeof created.sessionId !== 'string')
      throw new Complaint('started no session.');
    this.#sessionId = created.sessionId;
    this.#models = new ModelOptions(this.#agent, created.sessionId, created);
    this.#usualPolicy = this.#models.current;
    this.#hasInstructions = false;
  }

  /** False where the agent no longer has that session, or the model that it began with. */
  async #load(id: string, place: object): Promise<boolean> {
    const { signal } = this.#options;
    try {
      const { sessionId, ...usualPolicy } = JSON.parse(id) as ModelPolicy & { sessionId: string };
      this.#sessionId = sessionId;
      const offered = await this.#agent.ask('session/load', { ...place, sessionId }, signal);
      this.#models = new ModelOptions(this.#agent, sessionId, offered);
      this.#usualPolicy = usualPolicy;
      await this.#models.restore(usualPolicy, signal);
      return true;
    } catch (error) {
      if (this.#agent.isConnected) return false;
      throw error;
    }
  }

  async #prompt(text: string, signal: AbortSignal, turn?: Turn): Promise<PromptEnd> {
    const { folder, tools } = this.#options;
    const patience = this.#settings.timeoutSeconds ?? SILENCE_SECONDS;
    this.#exchange = new Exchange(turn, { folder, ourTools: tools, isGemini: this.#isGemini });
    try {
      return await this.#exchange.run(this.#agent, { sessionId: this.#sessionId, text, signal, patience });
    } finally {
      this.#exchange = undefined;
    }
  }

  #hear({ sessionId, update }: SessionNotification): void {
    this.#exchange?.noteLife();
    if (update.sessionUpdate === 'available_commands_update') {
      this.#canCompact = update.availableCommands.some(({ name }) => name === 'compact');
    }
    if (sessionId !== this.#sessionId) return;
    if (update.sessionUpdate === 'config_option_update') this.#models?.replace(update.configOptions);
    if (update.sessionUpdate === 'current_mode_update') this.#models?.noteMode(update.currentModeId);
    // Loading replays the history. A session that never got a prompt has none, and so no instructions.
    if (update.sessionUpdate === 'user_message_chunk' && this.id === undefined) this.#hasInstructions = true;
    this.#exchange?.hear(update);
  }

  async #explained<Result>(work: () => Promise<Result>): Promise<Result | Failure> {
    try {
      return await work();
    } catch (error) {
      return this.#agent.explain(error);
    }
  }
}
