import type { ChildProcess, ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../shared/failure.ts';
import type { Launch, Processes, RunRequest, RunResult } from '../prepare/processes.ts';
import { endTreeOnWindows, IS_WINDOWS, startProgram } from './programs.ts';

// A guard in the program's group waits on descriptor 3, which closes however we end, and then ends the group.
// It is forked twice, so that the program has no child that it did not start.
const GUARDED = '( (read -r _ <&3; kill -s KILL 0) </dev/null >/dev/null 2>&1 & ); exec "$@" 3<&-';

/** How long output is awaited after the program has ended, where something that it left behind holds the pipe. */
const LINGER_MS = 500;

interface RunningProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** The program's status. It rejects where the program could not be started. */
  readonly exited: Promise<number>;
  /** Ends the program and all that it started. */
  stop(): void;
}

export const processes: Processes = { run };

function start(launch: Launch): RunningProcess {
  const child = spawnInGroup(launch) as ChildProcessWithoutNullStreams;
  const { stdin, stdout, stderr, pid } = child;
  // A program is free not to read its input.
  stdin.on('error', () => {});
  let isStopped = false;
  const stop = (): void => {
    if (isStopped || pid === undefined) return;
    isStopped = true;
    if (IS_WINDOWS) return endTreeOnWindows(child);
    try {
      process.kill(-pid, 'SIGKILL');
    } catch {
      // The group has already ended.
    }
  };
  const exited = once(child, 'exit').then(async ([status, signal]) => {
    const drained = Promise.allSettled([finished(stdout), finished(stderr)]);
    const linger = (): Promise<unknown> =>
      Promise.race([drained, delay(LINGER_MS, undefined, { ref: false })]);
    await linger();
    stop();
    await linger();
    for (const stream of child.stdio) stream?.destroy();
    return (status as number | null) ?? 128 + constants.signals[signal as NodeJS.Signals];
  });
  return { stdin, stdout, stderr, exited, stop };
}

function spawnInGroup({ command, folder, variables }: Launch): ChildProcess {
  const options = { cwd: folder, env: { ...process.env, ...variables }, windowsHide: true };
  // Windows has no groups. There Node puts a child in a job that ends with its parent.
  if (IS_WINDOWS) return startProgram(command, options);
  return startProgram(['/bin/sh', '-c', GUARDED, 'skillwright', ...command], {
    ...options,
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
}

async function run(request: RunRequest): Promise<RunResult> {
  const { input, seconds, outputBytes, truncates, signal } = request;
  if (signal?.aborted) return { end: 'cancelled', status: 130, stdout: '', stderr: '' };
  let running: RunningProcess | undefined;
  let interruption: RunResult['end'] | undefined;
  const interrupt = (end: RunResult['end']): void => {
    interruption ??= end;
    running?.stop();
  };
  const cancel = (): void => interrupt('cancelled');
  const timer = setTimeout(interrupt, seconds * 1000, 'timed-out');
  signal?.addEventListener('abort', cancel);
  try {
    running = start(request);
    running.stdin.end(input);
    const stdout = collect(running.stdout, outputBytes, () => truncates || interrupt('too-much-output'));
    const stderr = collect(running.stderr, outputBytes, () => {});
    if (request.onStderr) running.stderr.on('data', (chunk: Buffer) => request.onStderr?.(chunk.toString()));
    const status = await running.exited;
    return { end: interruption ?? 'exited', status, stdout: stdout(), stderr: stderr() };
  } catch (error) {
    const isTooLong = (error as NodeJS.ErrnoException).code === 'E2BIG';
    const stderr = isTooLong ? 'it is longer than this system allows' : messageOf(error);
    return { end: 'not-started', status: 127, stdout: '', stderr };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}

function collect(stream: Readable, limit: number, onOverflow: () => void): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    if (size < limit) chunks.push(chunk.subarray(0, limit - size));
    size += chunk.length;
    if (size > limit) onOverflow();
  });
  return () => Buffer.concat(chunks).toString();
}
