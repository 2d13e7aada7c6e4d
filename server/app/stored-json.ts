import { failure, type Failure } from '../../shared/failure.ts';
import { isObject, parseJson } from '../syntax/json.ts';
import type { TextFile } from '../syntax/text-file.ts';
import type { WriteOptions, Writer } from './ports.ts';

export type Stored<Value> = { readonly ok: true; readonly value: Value } | Failure<'invalid-settings'>;

/** The part of a zod schema that is needed here. */
export interface Schema<Value> {
  safeParse(
    value: unknown,
  ):
    | { success: true; data: Value }
    | { success: false; error: { issues: readonly { path: readonly PropertyKey[]; message: string }[] } };
}

const FORMAT_VERSION = 1;

/** For a file that is one table under `key`. It is checked by hand, as loading zod takes longer than a short command. */
export function tableSchema<Value>(
  key: string,
  message: string,
  isEntry: (entry: unknown) => boolean = () => true,
): Schema<Value> {
  return {
    safeParse(value) {
      const table = isObject(value) && value.version === FORMAT_VERSION && value[key];
      return isObject(table) && Object.values(table).every(isEntry)
        ? { success: true, data: value as Value }
        : { success: false, error: { issues: [{ path: [], message }] } };
    },
  };
}

/** Reads a settings or state file. A failure names the file, and the key where there is one. */
export function readStored<Value>(file: TextFile, schema: Schema<Value>): Stored<Value> {
  const invalid = (message: string): Stored<Value> => failure('invalid-settings', `${file.path}${message}`);
  const json = parseJson(file);
  if (!json.ok) return invalid(` ${json.message}`);
  const version = (json.value as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    return invalid(` has format version ${version}, which needs a newer skillwright.`);
  }
  const parsed = schema.safeParse(json.value);
  if (parsed.success) return { ok: true, value: parsed.data };
  const issues = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `"${path.join('.')}": ${message}` : message,
  );
  return invalid(`: ${issues.join('; ')}`);
}

/** Changes a state file under a lock. It writes over nothing that it cannot read, such as a newer format. */
export async function updateStored<Value>(
  writer: Writer,
  path: string,
  schema: Schema<Value>,
  change: (current: Value | undefined) => Value,
  options?: WriteOptions,
): Promise<Failure<'invalid-settings'> | undefined> {
  let refusal: Failure<'invalid-settings'> | undefined;
  const rewrite = (file: TextFile | undefined): string | undefined => {
    const stored = file && readStored(file, schema);
    if (!stored || stored.ok) return `${JSON.stringify(change(stored?.value), undefined, 2)}\n`;
    refusal = stored;
    return undefined;
  };
  await writer.update(path, rewrite, options);
  return refusal;
}
