import * as z from 'zod';

/** What the direct engine can send as `reasoning_effort`. */
export const OPENAI_EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;

const count = z.number().int().positive();

const acpEngine = z.strictObject({
  type: z.literal('acp'),
  command: z.array(z.string().min(1)).min(1).describe('The agent and its arguments.'),
  timeoutSeconds: z
    .number()
    .positive()
    .max(86_400)
    .optional()
    .describe('How long the agent may be silent. Default: 30 while it starts, 300 in a turn.'),
});

const openaiEngine = z.strictObject({
  type: z.literal('openai'),
  baseUrl: z
    .url({ protocol: /^https?$/ })
    // No request can be made with one, and the error would carry it into the log.
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'must hold no user name or password: use "apiKeyEnv"')
    .describe('The address before /chat/completions.'),
  model: z.string().min(1),
  apiKeyEnv: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable, not the key itself')
    .optional()
    .describe('The environment variable that holds the key. Without it, no key is sent.'),
  contextTokens: count.optional().describe("The model's context window. Default: 200000."),
  maxRequests: count.optional().describe('Model requests in one turn. Default: 8.'),
  maxToolCalls: count.optional().describe('Tool calls in one turn. Default: 16.'),
  timeoutSeconds: z
    .number()
    .positive()
    .max(300)
    .optional()
    .describe('How long the model may be silent. Default, and at most: 300.'),
});

const role = z.strictObject({
  prompt: z.string().describe('What the fork is told of its job.'),
  tools: z.array(z.string()).optional().describe('The only tools that it may use.'),
  workload: z.string().optional().describe('The workload that chooses its model and effort.'),
});

/** Keys of the user's own settings. A project may set none of them. */
export const engineSettings = {
  engine: z
    .discriminatedUnion('type', [acpEngine, openaiEngine])
    .optional()
    .describe('Where prompts are sent.'),
  mode: z
    .enum(['ask', 'edits', 'full-auto'])
    .optional()
    .describe('What is allowed without asking: nothing, edits in the project, or all that no rule denies.'),
  agents: z.record(z.string(), role).optional().describe("Roles that a fork skill's `agent` field can name."),
  catalogUpdates: z
    .boolean()
    .optional()
    .describe('Whether a conversation is told of later changes to the catalog. Default: true.'),
};

export type AcpSettings = z.infer<typeof acpEngine>;
export type OpenaiSettings = z.infer<typeof openaiEngine>;
export type EngineSettings = AcpSettings | OpenaiSettings;
export type Mode = NonNullable<z.infer<typeof engineSettings.mode>>;
