import type { Server, Tool } from '@modelcontextprotocol/server';
import type { ToolDefinition, ToolResult } from '../engine.ts';

/** Agents put this before the names of our tools. */
export const MCP_SERVER_NAME = 'skillwright';

/** Clients give up on a call that is silent for a minute, and a fork may take far longer. */
const PROGRESS_MILLISECONDS = 10_000;

/** Answers `tools/list` and `tools/call`. `tools` is asked at each listing. */
export function serveTools(
  server: Server,
  tools: () => readonly (ToolDefinition & { readonly isReadOnly?: boolean })[],
  call: (name: string, input: unknown, signal: AbortSignal) => Promise<ToolResult>,
): void {
  server.setRequestHandler('tools/list', () => ({
    tools: tools().map(({ name, description, inputSchema, isReadOnly }) => ({
      name,
      description,
      inputSchema: inputSchema as Tool['inputSchema'],
      ...(isReadOnly && { annotations: { readOnlyHint: true, openWorldHint: false } }),
    })),
  }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const pulse = setInterval(() => {
      if (progressToken === undefined) return;
      const notification = {
        method: 'notifications/progress',
        params: { progressToken, progress: ++progress },
      };
      // A client that has gone needs no word.
      mcpReq.notify(notification).catch(() => {});
    }, PROGRESS_MILLISECONDS);
    try {
      const { text, isError } = await call(params.name, params.arguments, mcpReq.signal);
      return { content: [{ type: 'text', text }], ...(isError && { isError }) };
    } finally {
      clearInterval(pulse);
    }
  });
}
