import * as z from 'zod';

// The SDK checks what an agent asks of us, but not what it answers. A part of the wrong shape counts as absent.

const optional = <Value>(schema: z.ZodType<Value>): z.ZodCatch<z.ZodOptional<z.ZodType<Value>>> =>
  schema.optional().catch(undefined);
const soundOnes = <Value>(schema: z.ZodType<Value>): z.ZodType<Value[]> =>
  z.array(optional(schema)).transform((items) => items.filter((item) => item !== undefined));

const name = z.string().catch('');
const value = z.object({ value: z.string(), name });
const select = z.object({
  type: z.literal('select'),
  id: z.string(),
  category: z.string(),
  currentValue: z.string(),
  options: soundOnes(z.union([value, z.object({ options: soundOnes(value) })])),
});

const offered = z.object({
  configOptions: optional(soundOnes(select)),
  modes: optional(
    z.object({ currentModeId: z.string(), availableModes: soundOnes(z.object({ id: z.string(), name })) }),
  ),
  models: optional(
    z.object({
      currentModelId: z.string(),
      availableModels: soundOnes(z.object({ modelId: z.string(), name })),
    }),
  ),
});

/** What an agent offers for a session. `models` and `modes` are the older way, which Gemini CLI still uses. */
export type Offered = z.output<typeof offered>;

export function offeredIn(answer: unknown): Offered {
  return offered.safeParse(answer).data ?? {};
}
