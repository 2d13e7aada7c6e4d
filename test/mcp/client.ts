import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import * as z from 'zod';
import { COMMAND, type World } from '../support/world.ts';

/** The official client on the built server. `changes` names each list that it was told of. */
export async function connect(world: World, options: ConstructorParameters<typeof Client>[1] = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [COMMAND, '--no-bundled', 'mcp'],
    cwd: world.project,
    env: world.env as Record<string, string>,
    stderr: 'pipe',
  });
  let log = '';
  transport.stderr!.on('data', (chunk) => (log += chunk));
  const client = new Client({ name: 'test', version: '1' }, options);
  const changes: string[] = [];
  for (const list of ['tools', 'prompts', 'resources'] as const) {
    client.setNotificationHandler(`notifications/${list}/list_changed`, () => void changes.push(list));
  }
  await client.connect(transport);
  onTestFinished(() => client.close());

  return {
    client,
    changes,
    log: () => log,
    async call(name: string, input: Record<string, unknown> = {}) {
      const { content, isError } = await client.callTool({ name, arguments: input });
      return { text: (content[0] as { text: string }).text, isError };
    },
    async prompt(name: string, text?: string) {
      const { messages } = await client.getPrompt({ name, arguments: text ? { arguments: text } : {} });
      return (messages[0]!.content as { text: string }).text;
    },
    /** A result as it came, with nothing added or checked. */
    request: (method: string, params = {}) => client.request({ method, params }, z.any()),
  };
}
