import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import OpenAI from 'openai';
import { onTestFinished } from 'vitest';

interface Part {
  text?: string;
  functionResponse?: { response: { output?: string; error?: string } };
}

interface GeminiRequest {
  contents: { role: string; parts: Part[] }[];
  tools?: { functionDeclarations: { name: string }[] }[];
}

function messagesOf({ contents }: GeminiRequest) {
  return contents.flatMap(({ role, parts }) =>
    parts.flatMap(({ text, functionResponse }) => {
      const { output, error } = functionResponse?.response ?? {};
      if (functionResponse) return [{ role: 'tool', content: output ?? error ?? '' }];
      return text ? [{ role: role === 'model' ? 'assistant' : 'user', content: text }] : [];
    }),
  );
}

/** Gemini's streaming API in front of the mock model, so that one script and one judgement serve both agents. */
export async function startGeminiApi(baseURL: string) {
  const mock = new OpenAI({ baseURL, apiKey: 'dummy', maxRetries: 0 });

  async function answer(request: http.IncomingMessage, response: http.ServerResponse) {
    const [, model] = /models\/([^:]+):streamGenerateContent/.exec(request.url!) ?? [];
    if (!model) return void response.writeHead(404).end();
    const body = (await json(request)) as GeminiRequest;
    const tools = body.tools?.flatMap((tool) => tool.functionDeclarations);
    const stream = mock.chat.completions.stream({
      model,
      messages: messagesOf(body) as OpenAI.ChatCompletionMessageParam[],
      tools: tools?.map(({ name }) => ({ type: 'function', function: { name } })),
    });
    response.on('close', () => stream.abort());
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const send = (parts: object[], finishReason?: string) => {
      const candidates = [{ content: { role: 'model', parts }, finishReason }];
      response.write(`data: ${JSON.stringify({ candidates })}\n\n`);
    };
    const { tool_calls: calls = [] } = await stream.on('content', (text) => send([{ text }])).finalMessage();
    const parts = calls.map(({ function: { name, arguments: text } }) => ({
      functionCall: { name, args: JSON.parse(text) },
    }));
    send(parts.length > 0 ? parts : [{ text: '' }], 'STOP');
    response.end();
  }

  const server = http.createServer((request, response) => {
    answer(request, response).catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
