import type { SentDraft } from '../../conversation/records.ts';
import type { Screen } from '../../conversation/screen.ts';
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
  /** Where conversations are shown. */
  readonly screen?: Screen;
  /** The draft that held a `/command`. */
  readonly draft?: SentDraft;
  /** Aborted when the caller cancels the request. */
  readonly signal?: AbortSignal;
}
