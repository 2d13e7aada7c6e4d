import { tableSchema, type Schema } from '../stored-json.ts';

/** `.skillwright/plugins.json`. It may be committed, so it holds no consent. */
export interface ActivationFile {
  readonly version: 1;
  /** Sources by name. */
  readonly enabled: Readonly<Record<string, string>>;
}

export const activationFile: Schema<ActivationFile> = tableSchema(
  'enabled',
  'It must have the form {"version": 1, "enabled": {NAME: FOLDER}}',
  (source) => typeof source === 'string',
);

/** A copy with this entry set, or without it. It is sorted, so that the file merges well. */
export function withEntry<Value>(
  table: Readonly<Record<string, Value>> | undefined,
  name: string,
  value: Value | undefined,
): Record<string, Value> {
  const entries = Object.entries(table ?? {}).filter(([key]) => key !== name);
  if (value !== undefined) entries.push([name, value]);
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}
