import type { McpServerStdio } from '@agentclientprotocol/sdk';
import { Server } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { version } from '../../../package.json';
import type { ToolCall, ToolDefinition, ToolResult } from '../../conversation/engine.ts';
import { MCP_SERVER_NAME, serveTools } from '../../conversation/tools/over-mcp.ts';

/** What the agent starts as an MCP server: it joins its standard streams to our socket. */
const RELAY =
  "process.stdin.pipe(require('net').connect(process.argv[1])).on('close', () => process.exit()).pipe(process.stdout)";

/** A socket's path is cut silently at about 100 bytes, which would put it outside its private folder. */
const LONGEST_TEMPORARY_FOLDER = 70;

export interface ToolBridge {
  readonly server: McpServerStdio;
  readonly folder: string;
  close(): Promise<void>;
}

/** Serves tools on a socket in a folder that only this user can enter. There is no port for a web page to reach. */
export async function openToolBridge(
  tools: readonly ToolDefinition[],
  call: (call: ToolCall) => Promise<ToolResult>,
): Promise<ToolBridge> {
  const isWindows = process.platform === 'win32';
  const fits = isWindows || Buffer.byteLength(os.tmpdir()) <= LONGEST_TEMPORARY_FOLDER;
  const folder = await fs.mkdtemp(path.resolve(fits ? os.tmpdir() : '/tmp', 'skillwright-'));
  const address = isWindows ? `\\\\.\\pipe\\skillwright-${randomUUID()}` : path.join(folder, 'mcp');

  const createServer = (): Server => {
    const server = new Server({ name: MCP_SERVER_NAME, version }, { capabilities: { tools: {} } });
    serveTools(
      server,
      () => tools,
      (name, input) => call({ id: randomUUID(), name, input }),
    );
    return server;
  };
  const sockets = new Set<net.Socket>();
  const listener = net.createServer((socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)));
    serveStdio(createServer, { transport: new StdioServerTransport(socket, socket) });
  });
  await once(listener.listen(address), 'listening');

  // Inside an editor built on Electron, our own executable is Node only with this variable.
  const env = process.versions.electron ? [{ name: 'ELECTRON_RUN_AS_NODE', value: '1' }] : [];
  return {
    server: { name: MCP_SERVER_NAME, command: process.execPath, args: ['-e', RELAY, address], env },
    folder,
    async close() {
      listener.close();
      for (const socket of sockets) socket.destroy();
      await fs.rm(folder, { recursive: true, force: true });
    },
  };
}
