import {
  client,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
  type ClientConnection,
  type InitializeResponse,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionNotification,
} from '@agentclientprotocol/sdk';
import { Readable, Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { version } from '../../../package.json';
import { failure, messageOf, type Failure } from '../../../shared/failure.ts';
import type { AgentProcess } from './agent-process.ts';

const LOGIN_NEEDED = -32000;
/** An agent's exit and the end of its output reach us in either order. */
const EXIT_MILLISECONDS = 500;
const SHOWN_CHARACTERS = 2000;

export interface Listener {
  onUpdate(notification: SessionNotification): void;
  onPermission(request: RequestPermissionRequest): Promise<RequestPermissionResponse>;
}

/** Something that we hold against an agent, as the rest of a sentence that begins with its name. */
export class Complaint extends Error {}

/** The protocol connection to one agent process. We offer it no files and no terminal: it has its own. */
export class Agent {
  readonly name: string;
  readonly #process: AgentProcess;
  readonly #connection: ClientConnection;
  readonly #patience: number;
  #introduction: InitializeResponse | undefined;

  /** `patience` is the seconds that any answer but a reply may take. */
  constructor(name: string, running: AgentProcess, patience: number, listener: Listener) {
    this.name = name;
    this.#process = running;
    this.#patience = patience;
    const { stdin, stdout } = running.child;
    this.#connection = client({ name: 'skillwright' })
      .onNotification('session/update', ({ params }) => listener.onUpdate(params))
      .onRequest('session/request_permission', ({ params }) => listener.onPermission(params))
      .connect(ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout) as ReadableStream<Uint8Array>));
  }

  async initialize(signal: AbortSignal): Promise<InitializeResponse> {
    const params = { protocolVersion: PROTOCOL_VERSION, clientInfo: { name: 'skillwright', version } };
    this.#introduction = await this.ask<InitializeResponse>('initialize', params, signal);
    const spoken = this.#introduction.protocolVersion;
    if (spoken === PROTOCOL_VERSION) return this.#introduction;
    if (typeof spoken !== 'number') throw new Complaint('named no version of the Agent Client Protocol.');
    throw new Complaint(
      `speaks version ${spoken} of the Agent Client Protocol, and we speak ${PROTOCOL_VERSION}.`,
    );
  }

  /** A request that is owed a quick answer. Giving up on one ends the connection. */
  async ask<Answer>(method: string, params: object, signal?: AbortSignal): Promise<Answer> {
    signal?.throwIfAborted();
    const hint = method === 'initialize' ? ' Does "command" start it as an ACP agent?' : '';
    const timer = setTimeout(
      () => this.giveUp(`did not answer \`${method}\` in ${this.#patience} seconds.${hint}`),
      this.#patience * 1000,
    );
    const stop = (): void => this.giveUp('was stopped.');
    signal?.addEventListener('abort', stop);
    try {
      return await this.request(method, params);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
    }
  }

  async request<Answer>(method: string, params: object): Promise<Answer> {
    return ((await this.#connection.agent.request(method, params)) ?? {}) as Answer;
  }

  cancel(sessionId: string): void {
    // If this cannot be written, the prompt fails too, and says why.
    this.#connection.agent.notify('session/cancel', { sessionId }).catch(() => {});
  }

  /** Ends the agent, and fails every request that waits with this complaint. */
  giveUp(complaint: string): void {
    this.#connection.close(new Complaint(complaint));
    void this.#process.end();
  }

  get isConnected(): boolean {
    return !this.#connection.signal.aborted;
  }

  /** What a request's rejection means to the user. */
  async explain(error: unknown): Promise<Failure> {
    const message = withoutKeys(`${this.name} ${await this.#complaintOf(error)}`);
    return failure('engine-failed', message.slice(0, SHOWN_CHARACTERS));
  }

  async close(): Promise<void> {
    this.giveUp('was stopped.');
    await this.#process.end();
  }

  async #complaintOf(error: unknown): Promise<string> {
    if (error instanceof RequestError) {
      const detail = error.data
        ? ` ${typeof error.data === 'string' ? error.data : JSON.stringify(error.data)}`
        : '';
      if (error.code !== LOGIN_NEEDED) return `reported an error: ${error.message}${detail}`;
      const ways = [this.#introduction?.authMethods]
        .flat()
        .flatMap((way) => way?.description ?? way?.name ?? []);
      const offer = ways.length > 0 ? ` It offers: ${ways.join('; ')}` : '';
      return `needs a login (${error.message}). Run it in a terminal and log in, then send again.${offer}`;
    }
    const complaint = error instanceof Complaint ? error.message : await this.#loss(error);
    const { lastWords } = this.#process;
    return lastWords ? `${complaint} It last wrote:\n${lastWords}` : complaint;
  }

  async #loss(error: unknown): Promise<string> {
    const ending = await Promise.race([this.#process.ended, delay(EXIT_MILLISECONDS)]);
    return ending ? `${ending} before it had answered.` : `broke off: ${messageOf(error)}.`;
  }
}

/** An agent takes its keys from our environment, and may quote one in an error. */
function withoutKeys(text: string): string {
  return Object.entries(process.env)
    .filter(([name, value = '']) => /KEY|TOKEN|SECRET|PASSWORD/i.test(name) && value.length >= 8)
    .reduce((rest, [name, value = '']) => rest.replaceAll(value, () => `$${name}`), text);
}
