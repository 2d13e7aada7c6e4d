import * as z from 'zod';
import { RULES } from '../../server/lint/rules/index.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Draft 7, which every editor's JSON support reads. */
export function jsonSchemaOf(settings: z.ZodType): JsonSchema {
  return z.toJSONSchema(settings, { target: 'draft-7', io: 'input' });
}

/** With the rule ids spelt out, so that an editor completes and explains them. */
export function schemaFile(title: string, settings: z.ZodType): string {
  const { $schema, properties, ...rest } = jsonSchemaOf(settings);
  const { description, additionalProperties: levels } = (properties?.rules ?? {}) as JsonSchema;
  const ids = RULES.map(({ id, summary, level }) => [
    id,
    { description: summary, default: level, ...(levels as JsonSchema) },
  ]);
  const rules = {
    description,
    type: 'object',
    properties: Object.fromEntries(ids),
    additionalProperties: false,
  };
  return `${JSON.stringify({ $schema, title, ...rest, properties: { ...properties, rules } }, undefined, 2)}\n`;
}
