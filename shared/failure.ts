/** A refusal that the user can act on. `code` is stable; `message` is a sentence for people. */
export interface Failure<Code extends string = string> {
  readonly ok: false;
  readonly error: { readonly code: Code; readonly message: string };
}

export function failure<Code extends string>(code: Code, message: string): Failure<Code> {
  return { ok: false, error: { code, message } };
}

export function isFailure(result: unknown): result is Failure {
  return (result as Partial<Failure> | undefined)?.ok === false;
}

/** What a caught value has to say. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
