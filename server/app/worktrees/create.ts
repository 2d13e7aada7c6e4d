import path from 'node:path';
import { failure, type Failure } from '../../../shared/failure.ts';
import { IGNORE_FILE_NAME } from '../../catalog/git-ignore.ts';
import type { CommandContext } from '../commands/context.ts';
import { createFile } from '../create-file.ts';
import { commitOf, gitIn, type Git } from '../repository.ts';
import { listWorktrees } from './list.ts';

export interface Created {
  readonly ok: true;
  readonly branch: string;
  readonly folder: string;
}

const PREFIX = 'worktree/';
const CHECKOUT_SECONDS = 600;

/** Makes a branch at HEAD, and its checkout below `.worktrees/` of the main checkout. */
export async function createWorktree(
  { workspace, ui }: CommandContext,
  name: string | undefined,
  purpose: string,
): Promise<Created | Failure> {
  const { ports, store, project } = workspace;
  const git = gitIn(workspace);
  const head = await commitOf(git, 'HEAD');
  if (!head) return failure('unknown-revision', 'A worktree starts from a commit, and there is none yet.');
  const listed = await listWorktrees(git);
  if (!listed.ok) return listed;
  const [main] = listed.worktrees;
  // In a submodule, Git names the repository's own folder as the main checkout.
  const isCheckout = main && ports.disk.kindOf(path.join(main.folder, '.git'));
  const parent = path.join(isCheckout ? main.folder : project, '.worktrees');
  if ((ports.disk.kindOf(parent) ?? 'folder') !== 'folder')
    return failure('file-exists', `${parent} is a link or a file, so no worktree is made there.`);

  const folderOf = (branch: string): string =>
    path.join(parent, branch.slice(branch.startsWith(PREFIX) ? PREFIX.length : 0).replaceAll('/', '-'));
  const conflictOf = async (branch: string): Promise<Failure | undefined> => {
    const folder = folderOf(branch);
    if (await commitOf(git, `refs/heads/${branch}`))
      return failure('branch-exists', `There is a branch ${branch} already.`);
    const isTaken = ports.disk.kindOf(folder) || listed.worktrees.some((each) => each.folder === folder);
    return isTaken ? failure('file-exists', `${folder} is taken.`) : undefined;
  };
  const refusal = name === undefined ? undefined : ((await checkName(git, name)) ?? (await conflictOf(name)));
  if (refusal) return refusal;
  const branch = name ?? (await freeName(purpose, conflictOf));
  const folder = folderOf(branch);

  await createFile(ports.writer, store, path.join(parent, IGNORE_FILE_NAME), '*\n');
  const added = await ui.withProgress(`Creating ${branch}`, ({ signal }) =>
    git(['worktree', 'add', '-b'], { names: [branch, folder, head], seconds: CHECKOUT_SECONDS, signal }),
  );
  if (added.ok) return { ok: true, branch, folder };
  // Git makes the branch first, and keeps it when the checkout fails.
  if (!ports.disk.kindOf(folder)) await git(['update-ref', '-d'], { names: [`refs/heads/${branch}`, head] });
  return added;
}

async function checkName(git: Git, name: string): Promise<Failure | undefined> {
  // Git answers `@{-1}` with the name of another branch.
  const checked = await git(['check-ref-format', '--branch'], { names: [name] });
  return checked.ok && checked.stdout === `${name}\n` && name !== '@'
    ? undefined
    : failure('invalid-input', `${JSON.stringify(name)} cannot be the name of a branch.`);
}

async function freeName(
  purpose: string,
  conflictOf: (branch: string) => Promise<Failure | undefined>,
): Promise<string> {
  const words =
    purpose
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}]{1,20}/gu) ?? [];
  const slug = words.slice(0, 4).join('-');
  for (let number = 1; ; number++) {
    const branch = PREFIX + (slug === '' ? number : number === 1 ? slug : `${slug}-${number}`);
    if (!(await conflictOf(branch))) return branch;
  }
}
