import { randomUUID } from 'node:crypto';
import OpenAI, { APIConnectionError, APIError } from 'openai';
import { OPENAI_EFFORTS, type OpenaiSettings } from '../../../shared/engine-settings.ts';
import { failure, messageOf, type Failure } from '../../../shared/failure.ts';
import type { Context } from '../../conversation/budget.ts';
import type { Message, ModelOffer, ModelPolicy, ToolCall, Turn } from '../../conversation/engine.ts';

interface Request extends Context {
  readonly policy: ModelPolicy;
  readonly signal: AbortSignal;
}

interface Reply {
  readonly ok: true;
  readonly calls: readonly ToolCall[];
  readonly finish: string;
  readonly hasText: boolean;
}

type Listener = Pick<Turn, 'sent' | 'text' | 'usage'>;

const LIST_SECONDS = 5;

/** One streamed request at a time. None is repeated: the user sees each fault, and decides. */
export class Endpoint {
  readonly #settings: OpenaiSettings;
  readonly #client: OpenAI;
  readonly #patience: number;

  constructor(settings: OpenaiSettings, key: string | undefined) {
    this.#settings = settings;
    this.#patience = settings.timeoutSeconds ?? 300;
    // Whatever is left out here, the library takes from OPENAI_* variables, which are meant for another host.
    this.#client = new OpenAI({
      baseURL: settings.baseUrl,
      apiKey: key ?? 'none',
      defaultHeaders: { ...withoutCustomHeaders(), Authorization: key ? `Bearer ${key}` : null },
      adminAPIKey: null,
      organization: null,
      project: null,
      logLevel: 'off',
      maxRetries: 0,
    });
  }

  async complete(request: Request, listener: Listener): Promise<Reply | Failure> {
    const { instructions, messages, tools, policy } = request;
    const refusal = refusalOf(policy);
    if (refusal) return refusal;
    const effort = OPENAI_EFFORTS.find((each) => each === policy.effort);
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(), this.#patience * 1000);
    const giveUp = (): void => silence.abort();
    request.signal.addEventListener('abort', giveUp);
    const fault = (message: string): Failure =>
      failure(
        'engine-failed',
        `${new URL(this.#settings.baseUrl).host} ${silence.signal.aborted ? `said nothing for ${this.#patience} seconds.` : message}`,
      );
    try {
      request.signal.throwIfAborted();
      const stream = await this.#client.chat.completions.create(
        {
          model: policy.model ?? this.#settings.model,
          reasoning_effort: effort,
          messages: [{ role: 'system', content: instructions }, ...messages.map(toChatMessage)],
          tools: tools.length === 0 ? undefined : tools.map(toChatTool),
          stream: true,
          stream_options: { include_usage: true },
        },
        { signal: silence.signal },
      );
      listener.sent();
      const reply = await readReply(stream, listener, () => timer.refresh());
      return reply ?? fault('ended its reply too early.');
    } catch (error) {
      return fault(this.#explain(error));
    } finally {
      clearTimeout(timer);
      request.signal.removeEventListener('abort', giveUp);
    }
  }

  /** Many servers list no models, and some take names that they do not list, so the list refuses nothing. */
  async offer(policy: ModelPolicy, signal: AbortSignal): Promise<ModelOffer | Failure> {
    const refusal = refusalOf(policy);
    if (refusal) return refusal;
    const models = await this.#client.models
      .list({ signal: AbortSignal.any([signal, AbortSignal.timeout(LIST_SECONDS * 1000)]) })
      .then(({ data }) => data.map(({ id }) => id).filter((id) => typeof id === 'string'))
      .catch(() => []);
    if (signal.aborted) return failure('cancelled', 'Cancelled.');
    const usual = { model: this.#settings.model };
    const chosen = { model: policy.model ?? usual.model, effort: policy.effort };
    return { ok: true, usual, chosen, models, efforts: OPENAI_EFFORTS };
  }

  #explain(error: unknown): string {
    if (error instanceof APIConnectionError) return `could not be reached: ${messageOf(rootCause(error))}`;
    if (!(error instanceof APIError)) return `broke off its reply: ${messageOf(rootCause(error))}`;
    const { status, headers } = error;
    const said = error.message.replace(/^\d+ /, '').slice(0, 500);
    if (status === undefined) return `broke off its reply: ${said}`;
    const { apiKeyEnv } = this.#settings;
    const wait = Number(headers?.get('retry-after'));
    const advice =
      status === 401 || status === 403
        ? apiKeyEnv
          ? `check the key in ${apiKeyEnv}`
          : 'no key was sent: set "apiKeyEnv"'
        : status === 429 || status >= 500
          ? `send again ${wait ? `in ${wait} seconds` : 'later'}`
          : 'check "baseUrl" and the model';
    return `answered HTTP ${status} (${advice}): ${said}`;
  }
}

function refusalOf({ effort }: ModelPolicy): Failure | undefined {
  return effort === undefined || OPENAI_EFFORTS.some((each) => each === effort)
    ? undefined
    : failure('unsupported-policy', `The effort "${effort}" is not one of ${OPENAI_EFFORTS.join(', ')}.`);
}

function withoutCustomHeaders(): Record<string, null> {
  const names = process.env.OPENAI_CUSTOM_HEADERS?.match(/^[^:\n]+(?=:)/gm) ?? [];
  return Object.fromEntries(names.map((name) => [name.trim(), null]));
}

/** Undefined where the stream ends with no reason given. */
async function readReply(
  stream: AsyncIterable<OpenAI.ChatCompletionChunk>,
  listener: Listener,
  onChunk: () => void,
): Promise<Reply | undefined> {
  const calls: { index: number; id?: string; name: string; json: string }[] = [];
  let finish: string | undefined;
  let hasText = false;
  let usage: OpenAI.CompletionUsage | undefined;
  for await (const chunk of stream) {
    onChunk();
    usage = chunk.usage ?? usage;
    const choice = chunk.choices?.[0];
    finish = choice?.finish_reason || finish;
    const text = choice?.delta?.content || choice?.delta?.refusal;
    if (text) listener.text(text);
    hasText ||= Boolean(text?.trim());
    for (const { index, id, function: part } of choice?.delta?.tool_calls ?? []) {
      // Some servers give every call the same index, and tell them apart by id.
      let call = calls.findLast((each) => each.index === index && (!id || id === each.id));
      if (!call) calls.push((call = { index, id, name: '', json: '' }));
      call.name ||= part?.name ?? '';
      call.json += part?.arguments ?? '';
    }
  }
  if (usage) {
    const { prompt_tokens: inputTokens, completion_tokens: outputTokens, total_tokens: usedTokens } = usage;
    listener.usage({ inputTokens, outputTokens, usedTokens });
  }
  if (finish === undefined) return undefined;
  const toCall = ({ id, name, json }: (typeof calls)[number]): ToolCall => ({
    id: id || `call_${randomUUID().slice(0, 8)}`,
    name,
    input: parseInput(json),
  });
  return { ok: true, calls: calls.map(toCall), finish, hasText };
}

function parseInput(json: string): unknown {
  try {
    return JSON.parse(json.trim() || '{}');
  } catch {
    return json;
  }
}

function toChatMessage(message: Message): OpenAI.ChatCompletionMessageParam {
  if (message.role === 'user') return { role: 'user', content: message.text };
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.id, content: message.text };
  // Servers refuse a history with arguments that are no object. The call's result has said what was wrong.
  const calls = message.calls.map(({ id, name, input }) => ({
    id,
    type: 'function' as const,
    function: { name, arguments: JSON.stringify(input && typeof input === 'object' ? input : {}) },
  }));
  return { role: 'assistant', content: message.text, tool_calls: calls.length > 0 ? calls : undefined };
}

function toChatTool({ name, description, inputSchema }: Context['tools'][number]): OpenAI.ChatCompletionTool {
  return { type: 'function', function: { name, description, parameters: inputSchema } };
}

function rootCause(error: unknown): unknown {
  const cause = error instanceof AggregateError ? error.errors[0] : (error as Error | undefined)?.cause;
  return cause ? rootCause(cause) : error;
}
