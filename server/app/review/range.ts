import { failure, type Failure } from '../../../shared/failure.ts';
import { checkRepository, commitOf, type Git } from '../repository.ts';
import type { GitTarget } from './target.ts';

/** The two sides of a change, as object ids. */
export interface Range {
  readonly ok: true;
  /** Completes "Review …". */
  readonly label: string;
  readonly from: string;
  /** Absent for the files as they are saved, untracked ones included. */
  readonly to?: string;
}

export async function rangeOf(git: Git, target: GitTarget): Promise<Range | Failure> {
  const refusal = await checkRepository(git);
  if (refusal) return refusal;
  if (target.kind === 'current') return since(git, 'HEAD', { label: 'the uncommitted changes' });

  const { kind, name } = target;
  const commit = await commitOf(git, name);
  if (!commit) {
    const what = name === 'HEAD' ? 'commit yet' : `${kind} ${JSON.stringify(name)}`;
    return failure('unknown-revision', `There is no ${what}.`);
  }
  if (kind === 'commit') {
    const label = `commit ${commit.slice(0, 12)}`;
    const stored = await git(['cat-file', 'commit'], { names: [commit] });
    if (!stored.ok) return stored;
    // A shallow clone shows its oldest commit as one that adds every file.
    const parent = /^tree \w+\nparent (\w+)/.exec(stored.stdout)?.[1];
    if (parent && !(await commitOf(git, parent)))
      return failure('unknown-revision', `This clone lacks the parent of ${label}. Fetch more history.`);
    return since(git, `${commit}^`, { label, to: commit });
  }
  const base = await git(['merge-base', 'HEAD'], { names: [commit] });
  if (base.ok) return { ok: true, label: `the changes against ${name}`, from: base.stdout.trim() };
  return base.error.code === 'cancelled'
    ? base
    : failure('unknown-revision', `${name} and HEAD have no commit in common in this clone.`);
}

/** Before the first commit there is the empty tree, whose id depends on the repository's hash. */
async function since(
  git: Git,
  revision: string,
  rest: Pick<Range, 'label' | 'to'>,
): Promise<Range | Failure> {
  const from = await commitOf(git, revision);
  if (from) return { ok: true, from, ...rest };
  const empty = await git(['hash-object', '-t', 'tree', '--stdin']);
  return empty.ok ? { ok: true, from: empty.stdout.trim(), ...rest } : empty;
}
