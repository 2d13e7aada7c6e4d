import { failure, type Failure } from '../../shared/failure.ts';
import { describeFailedRun, type Processes } from '../prepare/processes.ts';

export interface GitRequest {
  readonly folder: string;
  /** The subcommand and its options: our own words only. */
  readonly command: readonly [string, ...string[]];
  /** What someone else named: revisions, branches, URLs, folders. One that looks like an option is refused. */
  readonly names?: readonly string[];
  /** They follow `--`. */
  readonly pathspecs?: readonly string[];
  readonly seconds?: number;
  /** Cuts the output at this size. Without it, output past 64 MiB is a failure. */
  readonly cutAtBytes?: number;
  /** In a partial clone, even a command that only reads may fetch. */
  readonly isOffline?: boolean;
  readonly signal?: AbortSignal;
  /** Gets Git's latest line on standard error. Most subcommands need `--progress` to write any. */
  readonly onProgress?: (line: string) => void;
}

export type GitResult =
  | { readonly ok: true; readonly stdout: string }
  /** `status` and `stdout` are for subcommands that answer by their exit status. */
  | (Failure<'git-failed' | 'cancelled'> & { readonly status?: number; readonly stdout?: string });

const SECONDS = 60;
const OUTPUT_BYTES = 64 * 1024 * 1024;

const GLOBAL_OPTIONS = [
  '--no-pager',
  '--no-replace-objects',
  '--no-optional-locks',
  ...[
    'core.hooksPath=/dev/null',
    'core.fsmonitor=',
    'core.quotePath=false',
    'color.ui=false',
    'log.showSignature=false',
    'protocol.ext.allow=never',
    'submodule.recurse=false',
    // Housekeeping goes on in the background, where the end of the process group would cut it short.
    'gc.auto=0',
    'maintenance.auto=false',
  ].flatMap((setting) => ['-c', setting]),
];

const DIFFING = /^(?:diff(?:-files|-index|-tree)?|log|show)$/;
const DIFF_OPTIONS = ['--no-ext-diff', '--no-textconv', '--no-color'];

/** Set while we run inside a Git hook or alias. They would point Git at that repository. */
const INHERITED = [
  'GIT_DIR',
  'GIT_COMMON_DIR',
  'GIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_OBJECT_DIRECTORY',
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_NAMESPACE',
  'GIT_PREFIX',
  'GIT_DIFF_OPTS',
];

const VARIABLES = {
  ...Object.fromEntries(INHERITED.map((name) => [name, undefined])),
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
  GIT_EDITOR: ':',
};

/** Runs Git with no shell, prompt, pager, replacement object, fsmonitor, external diff, textconv or hook. */
export async function runGit(processes: Processes, request: GitRequest): Promise<GitResult> {
  const { folder, names = [], pathspecs, seconds = SECONDS, cutAtBytes, signal, onProgress } = request;
  const [subcommand, ...options] = request.command;
  const unfit = names.find((name) => /^-|^$|\p{Cc}/u.test(name));
  if (unfit !== undefined)
    return failure('git-failed', `${JSON.stringify(unfit)} is not a name that Git can take.`);

  const result = await processes.run({
    command: [
      'git',
      ...GLOBAL_OPTIONS,
      subcommand,
      ...(DIFFING.test(subcommand) ? DIFF_OPTIONS : []),
      ...options,
      ...names,
      ...(pathspecs ? ['--', ...pathspecs] : []),
    ],
    folder,
    variables: request.isOffline ? { ...VARIABLES, GIT_ALLOW_PROTOCOL: '' } : VARIABLES,
    seconds,
    outputBytes: cutAtBytes ?? OUTPUT_BYTES,
    truncates: cutAtBytes !== undefined,
    signal,
    onStderr: onProgress && ((text) => onProgress(linesOf(text).at(-1) ?? '')),
  });
  const { end, status, stdout } = result;
  if (end === 'exited' && status === 0) return { ok: true, stdout };
  if (end === 'cancelled') return failure('cancelled', 'Cancelled.');
  if (end === 'exited' && status === 127) return failure('git-failed', 'Git is not on the PATH.');
  const reason =
    end === 'too-much-output'
      ? 'printed more than 64 MiB'
      : describeFailedRun({ ...result, stderr: complaintIn(result.stderr) }, seconds);
  return { ...failure('git-failed', `git ${subcommand} ${reason}`), status, stdout };
}

/** A remote can write to standard error, so control characters are dropped. */
function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.replaceAll(/\p{Cc}/gu, '').trim())
    .filter(Boolean);
}

function complaintIn(stderr: string): string {
  return linesOf(stderr)
    .filter(
      (line) =>
        !/^(?:hint:|Cloning into |Please make sure |and the repository exists)|\d+% \(\d+\/\d+\)|, done\.$/.test(
          line,
        ),
    )
    .map((line) => (/[.:]$/.test(line) ? line : `${line}.`))
    .join(' ');
}
