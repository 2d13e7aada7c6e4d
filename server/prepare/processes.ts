export interface Launch {
  /** The program and its arguments. No shell reads them. */
  readonly command: readonly string[];
  readonly folder: string;
  /** Changes to our own environment. `undefined` removes a variable. */
  readonly variables?: Readonly<Record<string, string | undefined>>;
}

export interface RunRequest extends Launch {
  /** Without it, standard input is empty. */
  readonly input?: string;
  readonly seconds: number;
  /** For each stream. */
  readonly outputBytes: number;
  /** Drops what is past `outputBytes` and lets the program go on. Otherwise too much standard output ends it. */
  readonly truncates?: boolean;
  readonly signal?: AbortSignal;
  /** Gets standard error as it arrives, for progress. */
  readonly onStderr?: (text: string) => void;
}

export interface RunResult {
  readonly end: 'exited' | 'timed-out' | 'too-much-output' | 'cancelled' | 'not-started';
  /** 128 plus the number of a signal that ended it. 127 where there is no such program. */
  readonly status: number;
  readonly stdout: string;
  /** For `not-started`, the reason. */
  readonly stderr: string;
}

/** Each program gets a process group of its own, which ends with the program, and with us even if we are killed. */
export interface Processes {
  /** Never rejects. */
  run(request: RunRequest): Promise<RunResult>;
}

// Node connects a child by sockets, which Linux cannot open as /dev/stdin or /dev/stderr, as scripts often do.
const THROUGH_PIPES = 'exec bash --norc -c "$1" < <(exec cat) 2> >(exec cat >&2)';

/** `--norc`, as bash takes a socket on its standard input for a remote login and would read `~/.bashrc`. */
export function bashCommand(script: string): string[] {
  return ['bash', '--norc', '-c', THROUGH_PIPES, 'bash', script];
}

/** Why a run did not succeed, to continue a sentence about the program. */
export function describeFailedRun({ end, status, stderr }: RunResult, seconds: number): string {
  if (end === 'timed-out') return `did not finish in ${seconds} s`;
  if (end === 'too-much-output') return 'printed more than 1 MiB';
  if (end === 'cancelled') return 'was cancelled';
  if (end === 'not-started') return `could not be started: ${stderr}`;
  const said = stderr.trim();
  return `exited with status ${status}${said && `: ${said.length > 1000 ? `…${said.slice(-1000)}` : said}`}`;
}
