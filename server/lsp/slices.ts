import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Steps } from '../catalog/walk.ts';

const SLICE_MILLISECONDS = 2;
/** Messages come in bursts: a keystroke, then the requests that follow from it. A burst is over after this long. */
const QUIET_MILLISECONDS = 3;
/** A client that never falls quiet must not hold up the index for good. */
const LONGEST_WAIT_MILLISECONDS = 20;

let lastMessageAt = -Infinity;

/** Has background work keep out of the way for a moment. */
export function noteMessage(): void {
  lastMessageAt = performance.now();
}

/** A message takes a turn of the event loop each to be read, handled and answered. */
export async function letRequestsPass(): Promise<void> {
  for (let turn = 0; turn < 4; turn++) await setImmediate();
}

async function letBurstPass(): Promise<void> {
  const deadline = performance.now() + LONGEST_WAIT_MILLISECONDS;
  await letRequestsPass();
  while (performance.now() < Math.min(lastMessageAt + QUIET_MILLISECONDS, deadline))
    await setTimeout(QUIET_MILLISECONDS);
}

/** Runs background work, stepping aside for requests between slices. */
export async function runInSlices(steps: Steps<void>, onPause?: (stepsDone: number) => void): Promise<void> {
  for (let deadline = 0, done = 0; ; done++) {
    if (performance.now() >= deadline) {
      onPause?.(done);
      await letBurstPass();
      deadline = performance.now() + SLICE_MILLISECONDS;
    }
    if (steps.next().done) return;
  }
}

/** A job that never overlaps itself. A call during a run asks for one more, and settles when that is over. */
export function serialised(job: () => Promise<void>): () => Promise<void> {
  let last: Promise<unknown> = Promise.resolve();
  let waiting: Promise<void> | undefined;
  return () => {
    if (waiting) return waiting;
    waiting = last.then(() => {
      waiting = undefined;
      return job();
    });
    last = waiting.catch(() => {});
    return waiting;
  };
}
