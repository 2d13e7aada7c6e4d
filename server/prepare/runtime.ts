import type { Snapshot } from '../catalog/snapshot.ts';
import type { Permissions } from '../permissions/decide.ts';
import type { PluginHooks } from './hooks/layers.ts';
import type { Processes } from './processes.ts';
import type { Trust } from './trust.ts';
import type { UserInterface } from './user-interface.ts';

/** What hooks and placeholders are told of the conversation. Outside one, all of it is absent. */
export interface SessionFacts {
  readonly id?: string;
  readonly transcriptPath?: string;
  readonly model?: string;
  readonly turnId?: string;
  /** The calling agent. Default: `main`. */
  readonly agent?: string;
}

/** All that running a skill's code needs from outside. Spread it to change the session or the signal. */
export interface Runtime {
  /** Of the saved files. */
  readonly snapshot: Snapshot;
  readonly ui: UserInterface;
  /** What they start does not inherit the engine's key. */
  readonly processes: Processes;
  /** The user's deny rules, and no grants. */
  readonly permissions: Permissions;
  readonly trust: Trust;
  readonly plugins: PluginHooks;
  readonly session: SessionFacts;
  readonly signal?: AbortSignal;
}

export const RESTRICTED = 'the editor does not trust this workspace';
