import { failure, messageOf, type Failure } from '../../shared/failure.ts';

type Work<Result> = (signal: AbortSignal) => Promise<Result>;

export const BUSY: Failure = failure('busy', 'A turn is running. Wait for it, or stop it.');

/** What is running in a conversation. Nothing that it starts rejects. */
export class Jobs {
  readonly #running = new Map<
    AbortController,
    { readonly isAlone: boolean; readonly done: Promise<unknown> }
  >();
  readonly #onChange: () => void;

  /** `onChange` is called whenever a job starts or ends. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Whether a turn would have to wait. */
  get isBusy(): boolean {
    return [...this.#running.values()].some(({ isAlone }) => isAlone);
  }

  /** Whether there is anything to stop. */
  get isRunning(): boolean {
    return this.#running.size > 0;
  }

  /** Work that changes the conversation, of which there is one at a time. */
  async alone<Result>(work: Work<Result>): Promise<Result | Failure> {
    return this.isBusy ? BUSY : this.#start(work, true);
  }

  beside<Result>(work: Work<Result>): Promise<Result | Failure> {
    return this.#start(work, false);
  }

  /** Settles when all that was running has ended. */
  async stop(): Promise<void> {
    for (const controller of this.#running.keys()) controller.abort();
    await Promise.all([...this.#running.values()].map(({ done }) => done));
  }

  #start<Result>(work: Work<Result>, isAlone: boolean): Promise<Result | Failure> {
    const controller = new AbortController();
    const done = work(controller.signal)
      .catch((error) => failure('internal-error', messageOf(error)))
      .finally(() => {
        this.#running.delete(controller);
        this.#onChange();
      });
    this.#running.set(controller, { isAlone, done });
    this.#onChange();
    return done;
  }
}
