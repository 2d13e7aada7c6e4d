import { wordCompletions } from '../../ide/completion/completions.ts';
import type { Candidates } from '../commands/slash-arguments.ts';
import { reviewCandidates, verifyCandidates } from '../review/target.ts';
import { worktreeCandidates } from '../worktrees/command.ts';
import { deskOf } from './desk.ts';
import { listConversations } from './directory.ts';
import { firstWords } from './lifecycle.ts';
import { modeCandidates } from './mode.ts';
import { modelCandidates } from './model.ts';
import { toolsCandidates } from './tools.ts';

const MOST_CONVERSATIONS = 30;

export const CONVERSATION_CANDIDATES = {
  mode: modeCandidates,
  model: modelCandidates,
  tools: toolsCandidates,
  review: reviewCandidates,
  verify: verifyCandidates,
  worktree: worktreeCandidates,
  async resume(workspace, before) {
    const listed = before.length === 0 ? await listConversations(workspace, MOST_CONVERSATIONS) : [];
    return listed.map(({ id, text = '' }) => ({ label: id, kind: 'value', detail: firstWords(text) }));
  },
  queue(workspace, before) {
    if (before.length === 0)
      return wordCompletions({ send: 'Send the first draft', clear: 'Empty it', remove: 'Remove one draft' });
    const queue = before.join(' ') === 'remove' ? deskOf(workspace).conversation?.history.queue : undefined;
    return [...(queue ?? [])].map(([id, { text }]) => ({
      label: id,
      kind: 'value',
      detail: firstWords(text),
    }));
  },
} satisfies Record<string, Candidates>;
