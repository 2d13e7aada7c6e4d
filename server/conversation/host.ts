import type { Failure } from '../../shared/failure.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import type { Plan } from '../plan/plan.ts';
import type { SkillCall, Submission } from '../plan/planner.ts';
import type { Prepared } from '../prepare/prepare.ts';
import type { Runtime, SessionFacts } from '../prepare/runtime.ts';
import type { UserInterface } from '../prepare/user-interface.ts';
import type { Engine } from './engine.ts';
import type { Preferences } from './records.ts';
import type { FreshFiles } from './tools/tool.ts';

export interface Preparation {
  readonly session: SessionFacts;
  readonly signal: AbortSignal;
  /** Sees the plan before anything runs, and may refuse it. */
  vet(plan: Plan): Failure | undefined | Promise<Failure | undefined>;
}

/** What a conversation asks of the workspace and the user that a command came from. */
export interface Host {
  readonly ui: UserInterface;
  readonly disk: FreshFiles;
  /** The engine of the present settings: the same object for as long as they stay the same. */
  engine(): Promise<{ readonly ok: true; readonly engine: Engine } | Failure>;
  /** Why no agent may be started in the workspace, if none may. */
  vetAgent(signal: AbortSignal): Promise<Failure | undefined>;
  runtime(session: SessionFacts, signal?: AbortSignal): Runtime;
  prepareSubmission(submission: Submission, preparation: Preparation): Promise<Prepared | Failure>;
  /** The model's side reads the project that the conversation began in, which may be another than the user's. */
  modelSnapshot(): Snapshot;
  prepareCall(call: SkillCall, preparation: Preparation): Promise<Prepared | Failure>;
}

/** One thing that the user asked for, such as a turn, with every fork below it. */
export interface Job {
  readonly host: Host;
  readonly engine: Engine;
  readonly turnId: string;
  /** Aborted by Stop. */
  readonly signal: AbortSignal;
  preferences(): Preferences;
}
