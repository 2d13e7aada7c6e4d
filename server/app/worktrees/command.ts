// /worktree.
import path from 'node:path';
import { parseArgs } from 'node:util';
import type { SlashInput } from '../../../shared/commands/command.ts';
import { failure, type Failure } from '../../../shared/failure.ts';
import { plural } from '../../../shared/plural.ts';
import { wordCompletions } from '../../ide/completion/completions.ts';
import { NOBODY } from '../../prepare/user-interface.ts';
import { splitArguments } from '../../syntax/arguments.ts';
import { openComposer } from '../commands/compose.ts';
import type { CommandContext } from '../commands/context.ts';
import type { Candidates } from '../commands/slash-arguments.ts';
import { usageFailure } from '../commands/slash.ts';
import { newConversationId, readCurrent, saveCurrent } from '../conversation/directory.ts';
import { checkRepository, gitIn } from '../repository.ts';
import { Workspace } from '../workspace.ts';
import { createWorktree, type Created } from './create.ts';
import { countChanges, hasFiles, listWorktrees } from './list.ts';
import { worktreeReport } from './report.ts';

const SUBCOMMANDS = {
  status: 'This checkout, and the others',
  list: 'Every worktree',
  create: 'A new branch and its checkout',
  open: 'The composer of a worktree',
};

const OPTIONS = { '--for': 'What it is for, in quotes', '--clean': 'Start with an empty composer' };

export async function worktree(context: CommandContext, input: SlashInput): Promise<{ ok: true } | Failure> {
  const { workspace, ui } = context;
  if (ui.isRestricted)
    return failure('restricted', 'Git is not run, as the editor does not trust this workspace.');
  const refusal = await checkRepository(gitIn(workspace));
  if (refusal) return refusal;
  const [, subcommand = 'status', rest = ''] = /^(\S+)\s*([^]*)$/.exec(input.arguments ?? '') ?? [];
  if (subcommand === 'create') return create(context, rest);
  if (subcommand === 'open' && rest) return open(context, rest);
  if (rest || (subcommand !== 'status' && subcommand !== 'list')) return usageFailure('worktree');
  await ui.showReport(await worktreeReport(workspace, subcommand));
  return { ok: true };
}

export const worktreeCandidates: Candidates = async (workspace, before) => {
  if (before.length === 0) return wordCompletions(SUBCOMMANDS);
  if (before[0] === 'create') {
    const isInPurpose = before.at(-1) === '--for' || before.join('').split('"').length % 2 === 0;
    return isInPurpose ? [] : wordCompletions(OPTIONS).filter(({ label }) => !before.includes(label));
  }
  const listed = before.join(' ') === 'open' ? await listWorktrees(gitIn(workspace)) : undefined;
  return (listed?.ok ? listed.worktrees : [])
    .filter(hasFiles)
    .map(({ branch, folder }) => ({ label: branch ?? folder, kind: 'value', detail: folder }));
};

async function create(context: CommandContext, given: string): Promise<Created | Failure> {
  const { workspace, ui, screen } = context;
  const parsed = parseCreate(given);
  if (!parsed) return usageFailure('worktree');
  const { name, purpose, isClean } = parsed;
  const left = await countChanges(gitIn(workspace));
  const created = await createWorktree(context, name, purpose);
  if (!created.ok) return created;
  const { branch, folder } = created;
  const staying = left
    ? ` The uncommitted changes (${plural(left, 'path')}) stay in ${workspace.project}.`
    : '';
  ui.tell(`Created branch ${branch} in ${folder}.${staying}`);

  const draft = `This is a Git worktree of its own, on the new branch ${branch}. Work only in it.\n\n${purpose}`;
  const there = await contextIn(context, folder);
  // A removed worktree may have had this folder. An id with no log makes the next Send start a conversation.
  if (readCurrent(there.workspace)) await saveCurrent(there.workspace, newConversationId());
  // In a terminal the result is the folder, for `cd`.
  const shownTo = screen?.kind === 'editor' ? ui : NOBODY;
  const opened = await openComposer({ ...there, ui: shownTo }, 'draft', isClean ? '' : draft);
  if (screen?.kind === 'terminal') screen.text(`${folder}\n`);
  return opened.ok ? created : opened;
}

function parseCreate(given: string): { name?: string; purpose: string; isClean: boolean } | undefined {
  try {
    const { values, positionals } = parseArgs({
      args: splitArguments(given),
      options: { for: { type: 'string' }, clean: { type: 'boolean' } },
      allowPositionals: true,
    });
    const purpose = values.for ?? '';
    // A purpose without its quotes would lend its second word as the name.
    const isUnquoted = positionals.length > 0 && /(?:^|\s)--for[\s=]+[^"\s]\S*\s+[^-\s]/.test(given);
    if (positionals.length > 1 || isUnquoted) return undefined;
    return { name: positionals[0], purpose, isClean: values.clean === true };
  } catch {
    return undefined;
  }
}

async function open(context: CommandContext, name: string): Promise<{ ok: true } | Failure> {
  const { workspace } = context;
  const listed = await listWorktrees(gitIn(workspace));
  if (!listed.ok) return listed;
  const found = listed.worktrees
    .filter(hasFiles)
    .find(({ branch, folder }) => branch === name || folder === path.resolve(workspace.project, name));
  return found
    ? openComposer(await contextIn(context, found.folder), 'draft', '')
    : failure('unknown-worktree', `No worktree has the branch or folder ${JSON.stringify(name)}.`);
}

/** A worktree is a project of its own, so what is sent from its composer has a conversation of its own. */
async function contextIn(context: CommandContext, folder: string): Promise<CommandContext> {
  const { ports, store } = context.workspace;
  return { ...context, workspace: await Workspace.open(ports, store, folder, false) };
}
