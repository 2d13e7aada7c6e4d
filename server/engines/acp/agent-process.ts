import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { endTreeOnWindows, IS_WINDOWS, startProgram } from '../../system/programs.ts';

const KEPT_ERROR_CHARACTERS = 8192;
const SHOWN_ERROR_LINES = 5;

/**
 * Waits for its input to close, which it does however we end, SIGKILL included. Then it removes the folder $2,
 * and ends the process group $1 and every group below it, by force after two seconds. Most agents ignore
 * a closed input, and they run each shell command in a group of its own.
 */
const GUARD = `
read _
groups=$(ps -A -o pid= -o ppid= -o pgid= | awk -v top="$1" '
  { parent[$1] = $2; group[$1] = $3 }
  END {
    for (pid in group)
      for (above = pid; above > 1; above = parent[above])
        if (group[above] == top) { if (group[pid] != top) print group[pid]; break }
  }')
signal() {
  found=1
  for group in $top $groups; do kill -s "$1" -- "-$group" && found=0; done
  return $found
}
top=$1
signal TERM
rm -rf -- "$2"
tries=0
while signal 0; do
  [ $((tries += 1)) -gt 20 ] && { signal KILL; exit; }
  sleep 0.1
done`;

/** A running agent, with all that it starts. None of it outlives this process. */
export class AgentProcess {
  readonly child: ChildProcessWithoutNullStreams;
  /** How it ended: "exited with status 1". */
  readonly ended: Promise<string>;
  readonly #stop: () => void;
  #errors = '';

  /** Rejects where the program cannot be started. `scratch` is a folder to remove with it. */
  static async start(command: readonly string[], folder: string, scratch: string): Promise<AgentProcess> {
    // On Windows a child that is not detached ends with its parent.
    const child = startProgram(command, { cwd: folder, detached: !IS_WINDOWS, windowsHide: true });
    if (child.pid === undefined) throw (await once(child, 'error'))[0];
    return new AgentProcess(child as ChildProcessWithoutNullStreams, scratch);
  }

  private constructor(child: ChildProcessWithoutNullStreams, scratch: string) {
    this.child = child;
    this.#stop = IS_WINDOWS ? () => endTreeOnWindows(child) : guard(child, scratch);
    this.ended = new Promise((resolve) =>
      child.on('exit', (status, signal) => {
        this.#stop();
        resolve(signal ? `was ended by ${signal}` : `exited with status ${status}`);
      }),
    );
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#errors = (this.#errors + text).slice(-KEPT_ERROR_CHARACTERS);
    });
  }

  /** The end of its standard error. */
  get lastWords(): string {
    const lines = stripVTControlCharacters(this.#errors).split(/[\r\n]+/);
    // Whatever is cut at the start may be half of a key, which could not be recognised.
    if (this.#errors.length === KEPT_ERROR_CHARACTERS) lines.shift();
    const telling = lines.filter((line) => line.trim() !== '' && !/^\s+at /.test(line));
    return telling.slice(-SHOWN_ERROR_LINES).join('\n');
  }

  async end(): Promise<void> {
    this.#stop();
    await this.ended;
    // A process that left the group may still hold the other ends.
    for (const stream of this.child.stdio) stream?.destroy();
  }
}

function guard(child: ChildProcessWithoutNullStreams, scratch: string): () => void {
  const watcher = spawn('/bin/sh', ['-c', GUARD, 'skillwright-guard', String(child.pid), scratch], {
    detached: true,
    // It holds the agent's input open, or the agent could leave before its children are found.
    stdio: ['pipe', 'ignore', 'ignore', child.stdin],
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
  });
  // An agent must not run on unguarded.
  watcher.on('error', () => child.kill('SIGKILL')).on('exit', () => child.kill('SIGKILL'));
  watcher.unref();
  return () => watcher.stdin?.destroy();
}
