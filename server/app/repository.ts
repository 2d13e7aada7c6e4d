// Questions about the Git repository of a workspace.
import { failure, type Failure } from '../../shared/failure.ts';
import { runGit, type GitRequest, type GitResult } from './git.ts';
import type { Workspace } from './workspace.ts';

export type Git = (
  command: GitRequest['command'],
  more?: Omit<GitRequest, 'folder' | 'command'>,
) => Promise<GitResult>;

export interface Named {
  readonly name: string;
  readonly subject: string;
}

export function gitIn({ ports, project }: Workspace, signal?: AbortSignal): Git {
  return (command, more) => runGit(ports.processes, { folder: project, command, signal, ...more });
}

/** Why Git cannot work here, if it cannot. */
export async function checkRepository(git: Git): Promise<Failure | undefined> {
  const result = await git(['rev-parse', '--show-toplevel']);
  if (result.ok) return undefined;
  return result.error.message.includes('not a git repository')
    ? failure('no-repository', 'This project is not in a Git repository.')
    : result;
}

/** The id of the commit that a revision names, if it names one. */
export async function commitOf(git: Git, revision: string): Promise<string | undefined> {
  // In two steps, as `:/words` would take a suffix for more words.
  const resolve = async (name: string): Promise<string | undefined> => {
    const result = await git(['rev-parse', '--verify', '--quiet'], { names: [name] });
    return result.ok ? /^\w+$/.exec(result.stdout.trim())?.[0] : undefined;
  };
  const object = await resolve(revision);
  return object && resolve(`${object}^{commit}`);
}

/** Local branches, then remote ones, each the last changed first. The current one is left out. */
export async function otherBranches(git: Git): Promise<Named[]> {
  const result = await git(
    [
      'for-each-ref',
      '--sort=-committerdate',
      '--format=%(HEAD)%(symref)%00%(refname:lstrip=2)%00%(subject)%00%(refname)',
      'refs/heads',
      'refs/remotes',
    ],
    { isOffline: true },
  );
  return rowsOf(result)
    .filter(([marks]) => marks === ' ')
    .map(([, name = '', subject = '', full = '']) => ({
      name,
      subject,
      isLocal: full.startsWith('refs/heads/'),
    }))
    .sort((a, b) => Number(b.isLocal) - Number(a.isLocal));
}

export async function recentCommits(git: Git, count: number): Promise<Named[]> {
  const result = await git(['log', `--max-count=${count}`, '--format=%h%x00%s'], { isOffline: true });
  return rowsOf(result).map(([name = '', subject = '']) => ({ name, subject }));
}

/** The fields of output that was asked for with `-z`. */
export function fieldsOf(output: string): string[] {
  return output.split('\0').slice(0, -1);
}

function rowsOf(result: GitResult): string[][] {
  const lines = result.ok ? result.stdout.split('\n').slice(0, -1) : [];
  return lines.map((line) => line.split('\0'));
}
