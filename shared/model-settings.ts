import * as z from 'zod';

const word = z.string().min(1);

const workload = z
  .strictObject({ tier: word.optional(), model: word.optional(), effort: word.optional() })
  .refine(({ tier, model }) => tier === undefined || model === undefined, 'Give a tier or a model, not both');

/** The user's keys that choose models. */
export const modelSettings = {
  tiers: z
    .record(word, z.strictObject({ model: word, effort: word.optional() }))
    .optional()
    .describe("Names that a skill's `model` can use, each with the engine's model that it stands for."),
  workloads: z
    .record(word, workload)
    .optional()
    .describe('A `tier` or `model`, and an `effort`, that replace those of the skill `$NAME` or of a role.'),
};
