import * as acp from '@agentclientprotocol/sdk';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { Duplex } from 'node:stream';
import { onTestFinished } from 'vitest';
import type { World } from './world.ts';

/** What a step of the script can do during its prompt. */
export interface AgentTurn {
  say(text: string): Promise<void>;
  update(update: acp.SessionUpdate): Promise<void>;
  /** Asks for permission, and gives the kind of the chosen option, or `cancelled`. */
  ask(toolCall: acp.ToolCallUpdate, kinds?: acp.PermissionOptionKind[]): Promise<string>;
  /** Calls a tool of the MCP server that the session was given. */
  callTool(name: string, input: Record<string, unknown>): Promise<{ text: string; isError?: boolean }>;
  cancelled: Promise<unknown>;
}

export type AgentStep = string | ((turn: AgentTurn) => Promise<acp.StopReason | void>);

export interface AgentManner {
  /** Methods that fail with this error, or never answer. */
  faults?: Record<string, acp.RequestError | 'hang'>;
  /** It ignores SIGTERM, and has a child of its own. */
  isStubborn?: boolean;
  commands?: string[];
}

interface Session {
  prompts: string[];
  model: string;
  effort: string;
  mode?: string;
}

export const NEVER = new Promise<never>(() => {});
const ALL_KINDS: acp.PermissionOptionKind[] = ['allow_always', 'allow_once', 'reject_always', 'reject_once'];

export function isRunning(pid: number) {
  try {
    // A process that nobody has reaped yet is still listed.
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).startsWith('Z');
  } catch {
    return false;
  }
}

/** It offers the models `p/plain` and `p/thinker`, and an effort only for the second. */
function optionsOf({ model, effort, mode = 'build' }: Session): acp.SessionConfigOption[] {
  const select = (id: string, category: string, currentValue: string, values: string[]) => {
    const options = values.map((value) => ({ value, name: value }));
    return { type: 'select' as const, id, name: id, category, currentValue, options };
  };
  const efforts = model === 'p/thinker' ? [select('effort', 'thought_level', effort, ['low', 'high'])] : [];
  return [
    select('model', 'model', model, ['p/plain', 'p/thinker']),
    ...efforts,
    select('mode', 'mode', mode, ['build', 'plan']),
  ];
}

/** An ACP agent in a real process, whose replies the test gives. Each prompt takes the next step of the script. */
export async function startScriptedAgent(world: World, script: AgentStep[] = [], manner: AgentManner = {}) {
  const prompts: { sessionId: string; text: string; model: string; effort?: string }[] = [];
  const sessions = new Map<string, Session>();
  const mcpServers: acp.McpServerStdio[] = [];
  const cleanups: (() => unknown)[] = [];
  const pidFile = path.join(world.root, 'agent-pids');
  let sessionCount = 0;

  async function obey(method: string) {
    const fault = manner.faults?.[method];
    if (fault === 'hang') await NEVER;
    if (fault) throw fault;
  }

  async function callTool(server: acp.McpServerStdio, name: string, input: Record<string, unknown>) {
    const client = new Client({ name: 'scripted', version: '1' });
    cleanups.push(() => client.close());
    await client.connect(new StdioClientTransport({ command: server.command, args: server.args }));
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: (content[0] as { text: string }).text, isError };
  }

  function serve(socket: net.Socket) {
    let server: acp.McpServerStdio;
    let cancel = () => {};
    const { readable, writable } = Duplex.toWeb(socket);
    const connection = acp
      .agent({ name: 'scripted' })
      .onRequest('initialize', async () => {
        await obey('initialize');
        const authMethods = [{ id: 'login', name: 'Log in', description: 'Run `scripted login`' }];
        return { protocolVersion: 1, agentCapabilities: { loadSession: true }, authMethods };
      })
      .onRequest('session/new', async ({ params, client }) => {
        await obey('session/new');
        mcpServers.push((server = params.mcpServers[0] as acp.McpServerStdio));
        const sessionId = `session-${++sessionCount}`;
        sessions.set(sessionId, { prompts: [], model: 'p/plain', effort: 'low' });
        const availableCommands = (manner.commands ?? []).map((name) => ({ name, description: name }));
        const update = { sessionUpdate: 'available_commands_update' as const, availableCommands };
        await client.notify('session/update', { sessionId, update });
        return { sessionId, configOptions: optionsOf(sessions.get(sessionId)!) };
      })
      .onRequest('session/load', async ({ params: { sessionId, mcpServers: given }, client }) => {
        const session = sessions.get(sessionId);
        if (!session) throw acp.RequestError.resourceNotFound(sessionId);
        mcpServers.push((server = given[0] as acp.McpServerStdio));
        for (const text of session.prompts) {
          for (const sessionUpdate of ['user_message_chunk', 'agent_message_chunk'] as const) {
            const update = { sessionUpdate, content: { type: 'text' as const, text } };
            await client.notify('session/update', { sessionId, update });
          }
        }
        return { configOptions: optionsOf(session) };
      })
      .onRequest('session/set_config_option', ({ params }) => ({
        configOptions: optionsOf(
          Object.assign(sessions.get(params.sessionId)!, { [params.configId]: params.value }),
        ),
      }))
      .onNotification('session/cancel', () => cancel())
      .onRequest('session/prompt', async ({ params: { sessionId, prompt }, client }) => {
        const session = sessions.get(sessionId)!;
        const { text } = prompt[0] as { text: string };
        const { model, effort } = session;
        session.prompts.push(text);
        prompts.push({ sessionId, text, model, ...(model === 'p/thinker' && { effort }) });
        const turn: AgentTurn = {
          update: (update) => client.notify('session/update', { sessionId, update }),
          say: (said) =>
            turn.update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: said } }),
          async ask(toolCall, kinds = ALL_KINDS) {
            const options = kinds.map((kind) => ({ kind, name: kind, optionId: `id-${kind}` }));
            const { outcome } = await client.request('session/request_permission', {
              sessionId,
              toolCall,
              options,
            });
            return outcome.outcome === 'selected' ? outcome.optionId.slice('id-'.length) : outcome.outcome;
          },
          callTool: (name, input) => callTool(server, name, input),
          cancelled: new Promise<void>((resolve) => (cancel = resolve)),
        };
        const step = script.shift() ?? 'Done.';
        return { stopReason: (await (typeof step === 'string' ? turn.say(step) : step(turn))) ?? 'end_turn' };
      })
      .connect(acp.ndJsonStream(writable, readable as ReadableStream<Uint8Array>));
    cleanups.push(() => connection.close());
  }

  const listener = net.createServer(serve);
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(async () => {
    listener.close();
    await Promise.allSettled(cleanups.map((cleanup) => cleanup()));
  });
  const { port } = listener.address() as net.AddressInfo;
  const relay = [path.join(import.meta.dirname, 'agent-relay.mjs'), String(port), pidFile];
  return {
    /** The `engine` setting that starts this agent. */
    engine: {
      type: 'acp' as const,
      command: [process.execPath, ...relay, manner.isStubborn ? 'stubborn' : 'mild'],
    },
    script,
    prompts,
    sessions,
    mcpServers,
    /** Every process that it has had, oldest first. */
    pids: () =>
      fs.existsSync(pidFile) ? fs.readFileSync(pidFile, 'utf8').trim().split('\n').map(Number) : [],
  };
}
