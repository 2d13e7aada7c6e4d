import * as z from 'zod';

const word = z.string().min(1);
const model = word.describe("A model, by the engine's own name for it.");
const effort = word.optional().describe('A reasoning effort that the model offers.');

const workload = z
  .strictObject({ tier: word.optional().describe('A key of `tiers`.'), model: model.optional(), effort })
  .refine(
    (given) => given.tier === undefined || given.model === undefined,
    'Give a tier or a model, not both',
  );

/** The user's keys that choose models. */
export const modelSettings = {
  tiers: z
    .record(word, z.strictObject({ model, effort }))
    .optional()
    .describe("Names that a skill's `model` can use, each with the engine's model that it stands for."),
  workloads: z
    .record(word, workload)
    .optional()
    .describe('A `tier` or `model`, and an `effort`, that replace those of the skill `$NAME` or of a role.'),
};
