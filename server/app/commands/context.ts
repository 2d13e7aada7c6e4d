import type { UserInterface } from '../../prepare/user-interface.ts';
import type { Workspace } from '../workspace.ts';

/** What a command is run with, whichever front door it came through. */
export interface CommandContext {
  readonly workspace: Workspace;
  /** Paths in results are relative to this folder. */
  readonly currentFolder: string;
  /** The file that the input's `uri` names. */
  readonly path?: string;
  readonly ui: UserInterface;
  /** Aborted when the caller cancels the request. */
  readonly signal?: AbortSignal;
}
