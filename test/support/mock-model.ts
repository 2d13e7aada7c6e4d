import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface ChatMessage {
  role: string;
  content: string;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
}

export interface ChatRequest {
  model: string;
  reasoning_effort?: string;
  messages: ChatMessage[];
  tools?: { function: { name: string } }[];
}

export interface Scripted {
  /** A list is streamed piece by piece, and a promise in it holds the stream until it settles. */
  text?: string | (string | Promise<unknown>)[];
  /** A string as `input` is sent as it is, so it need not be JSON. */
  calls?: { name: string; input: unknown; id?: string }[];
  finish?: string;
  /** After the text: `cut` drops the connection, `end` closes it in good order too early, `hang` says no more. */
  fault?: 'cut' | 'end' | 'hang';
  /** An HTTP error in place of a reply, with `text` as its message. */
  status?: number;
}

export type Reply = string | Scripted;
export type Step = Reply | ((request: ChatRequest) => Reply | Promise<Reply>);
export type MockModel = Awaited<ReturnType<typeof startMockModel>>;

/** A reply that calls one tool. */
export const call = (name: string, input: unknown): Scripted => ({ calls: [{ name, input }] });

/**
 * OpenAI chat completions on loopback. Each request takes the next step of the script, and then `otherwise`.
 * Judge what is in `requests`, never what an answer claims.
 */
export async function startMockModel(script: Step[] = [], otherwise: Step = 'Done.') {
  const requests: ChatRequest[] = [];
  /** Beside each request. `at` is `performance.now()` at its first byte; `isClosed` shows a cancel. */
  const exchanges: { headers: http.IncomingHttpHeaders; at: number; isClosed: boolean }[] = [];
  let callCount = 0;

  async function answer(request: http.IncomingMessage, response: http.ServerResponse) {
    if (!request.url?.endsWith('/chat/completions')) return void response.writeHead(404).end();
    const exchange = { headers: request.headers, at: performance.now(), isClosed: false };
    response.on('close', () => (exchange.isClosed = true));
    const body = (await json(request)) as ChatRequest;
    requests.push(body);
    exchanges.push(exchange);
    const step = script.shift() ?? otherwise;
    const given = typeof step === 'function' ? await step(body) : step;
    const reply = typeof given === 'string' ? { text: given } : given;
    if (reply.status) {
      response.writeHead(reply.status, { 'content-type': 'application/json', 'retry-after-ms': '1' });
      return void response.end(JSON.stringify({ error: { message: reply.text ?? 'Scripted fault.' } }));
    }

    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const event = (fields: object) => {
      const chunk = { id: 'mock', object: 'chat.completion.chunk', created: 0, model: body.model, ...fields };
      return new Promise((resolve) => response.write(`data: ${JSON.stringify(chunk)}\n\n`, resolve));
    };
    const delta = (fields: object, finish: string | null = null) =>
      event({ choices: [{ index: 0, delta: fields, finish_reason: finish }] });
    await delta({ role: 'assistant' });
    for (const piece of [reply.text ?? []].flat()) {
      await (typeof piece === 'string' ? delta({ content: piece }) : piece);
    }
    for (const [index, { name, input, id = `call_${++callCount}` }] of (reply.calls ?? []).entries()) {
      const text = typeof input === 'string' ? input : JSON.stringify(input);
      const start = { index, id, type: 'function', function: { name, arguments: text.slice(0, 3) } };
      await delta({ tool_calls: [start] });
      await delta({ tool_calls: [{ index, function: { arguments: text.slice(3) } }] });
    }
    if (reply.fault === 'cut') response.destroy();
    if (reply.fault === 'end') response.end();
    if (reply.fault) return;
    await delta({}, reply.finish ?? (reply.calls ? 'tool_calls' : 'stop'));
    await event({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 } });
    response.end('data: [DONE]\n\n');
  }

  const server = http.createServer((request, response) => {
    // A client that is killed leaves half a request.
    answer(request, response).catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    baseUrl,
    /** The `engine` setting that reaches this model. */
    engine: { type: 'openai', baseUrl, model: 'mock' },
    /** Push more steps at any time. */
    script,
    requests,
    exchanges,
  };
}
