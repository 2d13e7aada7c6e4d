import type { CommandName } from '../../../shared/commands/table.ts';
import { bestMatches, type Completion, type Completions } from '../../ide/completion/completions.ts';
import type { TypedArgument } from '../../ide/composer/slash.ts';
import { pluginCandidates } from '../plugins/candidates.ts';
import type { Workspace } from '../workspace.ts';
import { helpCandidates } from './help.ts';
import { skillsCandidates } from './skills.ts';

/**
 * What may follow the words `before` in a command's arguments; what is being typed is matched afterwards.
 * It runs at a keystroke, so it starts no engine, runs nothing of a skill and uses no network.
 */
export type Candidates = (
  workspace: Workspace,
  before: readonly string[],
) => readonly Completion[] | Promise<readonly Completion[]>;

const ofConversation =
  (name: 'mode' | 'model' | 'queue' | 'resume' | 'review' | 'tools' | 'verify' | 'worktree'): Candidates =>
  async (workspace, before) =>
    (await import('../conversation/index.ts')).CONVERSATION_CANDIDATES[name](workspace, before);

const CANDIDATES: Partial<Record<CommandName, Candidates>> = {
  plugin: pluginCandidates,
  help: helpCandidates,
  skills: skillsCandidates,
  tools: ofConversation('tools'),
  mode: ofConversation('mode'),
  model: ofConversation('model'),
  resume: ofConversation('resume'),
  queue: ofConversation('queue'),
  review: ofConversation('review'),
  verify: ofConversation('verify'),
  worktree: ofConversation('worktree'),
};

/** Whether the candidates come from the catalog, which is empty or stale until the index is done. */
export function needsIndex({ row }: TypedArgument): boolean {
  return row.name === 'skills';
}

/** Undefined where the argument is free text. */
export async function completeArgument(
  workspace: Workspace,
  { row, before, typed, span }: TypedArgument,
): Promise<Completions | undefined> {
  const candidates = (await CANDIDATES[row.name]?.(workspace, before)) ?? [];
  if (candidates.length === 0) return undefined;
  const { matches, isIncomplete } = bestMatches(candidates, ({ label }) => label, typed);
  return { span, items: matches, isIncomplete };
}
