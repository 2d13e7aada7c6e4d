import type { Failure } from '../../../shared/failure.ts';
import type { Git } from '../repository.ts';

export interface Worktree {
  readonly folder: string;
  /** Absent where HEAD is detached. */
  readonly branch?: string;
  /** Absent before the first commit. */
  readonly commit?: string;
  /** Such as `locked`, `prunable` and `bare`. */
  readonly marks: readonly string[];
}

/** The main checkout comes first. */
export async function listWorktrees(git: Git): Promise<{ ok: true; worktrees: Worktree[] } | Failure> {
  const result = await git(['worktree', 'list', '--porcelain']);
  if (!result.ok) return result;
  const worktrees = result.stdout
    .trimEnd()
    .split('\n\n')
    .map((record): Worktree => {
      const lines = record.split('\n');
      const field = (key: string): string | undefined =>
        lines.find((line) => `${line} `.startsWith(`${key} `))?.slice(key.length + 1);
      const commit = field('HEAD');
      return {
        folder: field('worktree') ?? '',
        branch: field('branch')?.replace(/^refs\/heads\//, ''),
        commit: /[^0]/.test(commit ?? '') ? commit : undefined,
        marks: ['bare', 'locked', 'prunable'].filter((mark) => field(mark) !== undefined),
      };
    });
  return { ok: true, worktrees };
}

export function hasFiles({ marks }: Worktree): boolean {
  return !marks.includes('bare') && !marks.includes('prunable');
}

/** How many paths have uncommitted changes. An untracked folder counts once. */
export async function countChanges(git: Git): Promise<number | undefined> {
  const result = await git(['status', '--porcelain', '--untracked-files=normal']);
  return result.ok ? result.stdout.split('\n').length - 1 : undefined;
}
