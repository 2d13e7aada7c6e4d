/** What a client may say in `initializationOptions`. */
export interface InitializationOptions {
  /** It answers `EVAL_ELISP`. */
  readonly elisp?: boolean;
  /** The editor does not trust the workspace, so nothing is run. */
  readonly restricted?: boolean;
  /** Its buffers follow `skillwright/didMove`, so a moved file need not be shown. */
  readonly followsMoves?: boolean;
  /** It may save while it applies a rename, and so would write an edited file back to the place that it has left. */
  readonly movesFirst?: boolean;
}

/** A request from the server to the client. */
export const EVAL_ELISP = 'skillwright/evalElisp';

export interface ElispRequest {
  readonly code: string;
  readonly directory: string;
}

export type ElispResult = { readonly output: string } | { readonly error: string };
