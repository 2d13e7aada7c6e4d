import { plural } from '../../../shared/plural.ts';
import { isWithin, relativePath } from '../../catalog/paths.ts';
import { bullets, code, paragraph, ticked, type Inline } from '../../syntax/markup.ts';
import type { Report, ReportAction, ReportRow, ReportSection } from '../../syntax/report.ts';
import { gitIn, type Git } from '../repository.ts';
import type { Workspace } from '../workspace.ts';
import { countChanges, hasFiles, listWorktrees, type Worktree } from './list.ts';

export type View = 'status' | 'list';

const action = (title: string, given: string): ReportAction => ({
  title,
  command: 'worktree',
  input: { arguments: given },
});

export async function worktreeReport(workspace: Workspace, view: View): Promise<Report> {
  const git = gitIn(workspace);
  const listed = await listWorktrees(git);
  const { project } = workspace;
  const sections: ReportSection[] = [];
  if (listed.ok) {
    const { worktrees } = listed;
    const here = worktrees.find(({ folder }) => folder === project);
    if (here && view === 'status') sections.push(await statusOf(git, here, here === worktrees[0]));
    const rows = worktrees.map((each) => rowOf(each, project));
    sections.push({ columns: ['Folder', 'Branch', 'Commit', 'State'], rows });
    const hint = '`/worktree create NAME --for "PURPOSE"` makes a branch and a checkout of it.';
    if (rows.length === 1) sections.push({ markup: [paragraph(...ticked(hint))] });
  } else sections.push({ markup: [paragraph(listed.error.message)] });
  return {
    name: 'worktrees',
    title: 'Worktrees',
    sections,
    actions: [action('Create a worktree', 'create'), action('Refresh', view)],
    refresh: () => worktreeReport(workspace, view),
  };
}

async function statusOf(git: Git, here: Worktree, isMain: boolean): Promise<ReportSection> {
  const count = await countChanges(git);
  const changes = count === undefined ? 'unknown' : count === 0 ? 'none' : plural(count, 'path');
  const items = [
    [isMain ? 'Main checkout: ' : 'Linked worktree: ', code(here.folder)],
    ['Branch: ', branchOf(here)],
    [`Uncommitted changes: ${changes}`],
  ];
  const review = {
    title: 'Review the uncommitted changes',
    command: 'review',
    input: { arguments: 'current' },
  };
  return { markup: [bullets(items)], actions: count ? [review] : [] };
}

function rowOf(worktree: Worktree, project: string): ReportRow {
  const { folder, commit, marks } = worktree;
  const shown = isWithin(project, folder) ? relativePath(project, folder) || '.' : folder;
  const state = [...(folder === project ? ['current'] : []), ...marks].join(', ');
  return {
    cells: [code(shown), branchOf(worktree), commit?.slice(0, 7) ?? 'none', state],
    actions: hasFiles(worktree) ? [action(`Open a composer in ${shown}`, `open ${folder}`)] : [],
  };
}

function branchOf({ branch }: Worktree): Inline {
  return branch === undefined ? 'detached' : code(branch);
}
