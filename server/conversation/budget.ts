import type { Message, ToolDefinition } from './engine.ts';

/** All that one request carries. */
export interface Context {
  readonly instructions: string;
  readonly tools: readonly ToolDefinition[];
  readonly messages: readonly Message[];
}

const TOKENS_PER_MESSAGE = 4;

/** Four bytes of UTF-8 a token, which also allows for scripts that take a token for each character. */
export function estimateTokens({ instructions, tools, messages }: Context): number {
  let bytes = Buffer.byteLength(instructions);
  for (const { name, description, inputSchema } of tools) bytes += sizeOf([name, description, inputSchema]);
  for (const message of messages) {
    bytes += Buffer.byteLength(message.text) + TOKENS_PER_MESSAGE * 4;
    if (message.role === 'assistant' && message.calls.length > 0) bytes += sizeOf(message.calls);
  }
  return Math.ceil(bytes / 4);
}

function sizeOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
