import * as z from 'zod';
import { engineSettings } from '../../shared/engine-settings.ts';

export const LOG_VERSION = 1;

const text = z.string();
const toolCall = z.object({ id: text, name: text, input: z.unknown() });

/** A skill as it was delivered. It is evidence of that moment, whatever becomes of the file. */
const invocation = z.object({
  name: text,
  source: text,
  address: text,
  origin: z.enum(['user', 'model']),
  role: z.enum(['command', 'instruction', 'required']),
  arguments: text,
  body: text,
});

/** A `Submission`, as JSON. */
const draft = z.object({
  text,
  /** Sources by visible name. */
  bindings: z.record(text, text).optional(),
  selected: z.array(text).optional(),
  isStrict: z.boolean().optional(),
  /** The composer that it came from, which of its drafts it was, and what that said. */
  composer: z.object({ path: text, index: z.number(), text }).optional(),
});

const usage = z.object({
  inputTokens: z.number().optional(),
  outputTokens: z.number().optional(),
  usedTokens: z.number().optional(),
  contextTokens: z.number().optional(),
});

/** What the user has chosen in place of their settings. `model` and `effort` hold only for the engine with that id. */
const preferences = z.object({
  mode: engineSettings.mode,
  agentMode: z.literal('plan').optional(),
  engine: text.optional(),
  model: text.optional(),
  effort: text.optional(),
});

const kind = <Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> => z.object({ type: z.literal(type), ...shape });

/** One line of `log.jsonl`. docs/conversations.md describes each. */
export const logRecord = z.discriminatedUnion('type', [
  kind('start', { version: z.literal(LOG_VERSION), id: text, project: text, catalog: text }),
  kind('queued', { id: text, draft }),
  kind('unqueued', { id: text }),
  kind('prompt', {
    draft,
    prompt: text,
    /** What the model gets ahead of the prompt: an excerpt, a catalog update, notices, hook context. */
    preface: text.optional(),
    invocations: z.array(invocation),
    /** The catalog that the preface announces. */
    catalog: text.optional(),
    /** Absent where a fork takes the turn. `fromExcerpt` says that the preface stands for all earlier turns. */
    session: z.object({ engine: text, id: text.optional(), fromExcerpt: z.boolean().optional() }).optional(),
    /** Whether the user had chosen full-auto. The preface announces a change. */
    isFullAuto: z.boolean().optional(),
    /** The queue entry that this takes. */
    entry: text.optional(),
  }),
  kind('reply', { text, calls: z.array(toolCall).optional() }),
  kind('call', { ...toolCall.shape, title: text.optional() }),
  kind('result', {
    id: text,
    text,
    isError: z.boolean().optional(),
    invocations: z.array(invocation).optional(),
  }),
  kind('context', { text }),
  kind('fork', { id: text, role: text }),
  kind('notice', { text }),
  kind('end', {
    outcome: z.enum(['done', 'stopped', 'failed', 'interrupted']),
    message: text.optional(),
    usage: usage.optional(),
  }),
  kind('compacted', { summary: text.optional() }),
  kind('cleared', {}),
  kind('preferences', { chosen: preferences }),
]);

export type LogRecord = z.infer<typeof logRecord>;
export type RecordOf<Type extends LogRecord['type']> = Extract<LogRecord, { type: Type }>;
export type Invocation = z.infer<typeof invocation>;
export type Preferences = z.infer<typeof preferences>;
export type SentDraft = z.infer<typeof draft>;
