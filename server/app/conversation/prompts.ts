// /init, /remember, /btw and /prompt.
import path from 'node:path';
import type { SlashInput } from '../../../shared/commands/command.ts';
import { failure, messageOf, type Failure } from '../../../shared/failure.ts';
import { isStopped } from '../../conversation/recorder.ts';
import type { Role } from '../../conversation/roles.ts';
import { plainLines } from '../../conversation/transcript-text.ts';
import { excerpt } from '../../conversation/wording.ts';
import { joinBlocks } from '../../prepare/prompt.ts';
import { paragraph, strong } from '../../syntax/markup.ts';
import type { CommandContext } from '../commands/context.ts';
import { promptReport } from '../commands/show-prompt.ts';
import { usageFailure } from '../commands/slash.ts';
import { deskOf } from './desk.ts';
import { engineOf } from './host.ts';
import { existingSeat } from './lifecycle.ts';
import { accepted, submit, type Accepted } from './submit.ts';

const INIT_PROMPT = `Set this repository up for coding agents, or improve the setup that it has.

1. Read first: the README, the build and CI files, and any AGENTS.md, AGENTS.local.md, CLAUDE.md, \`.agents/skills/\` and \`.agents/hooks.json\`.
2. Write or amend AGENTS.md at the root. Put in only what an agent needs in most tasks and cannot readily see: how to build, test one file and lint; conventions that depart from the usual; traps. Take each command from the project's own files, and invent none. Keep what is there unless it is wrong.
3. What holds for one person or machine belongs in AGENTS.local.md, which Git should ignore. Write no secret into either file.
4. A procedure that only some tasks need belongs in \`.agents/skills/NAME/SKILL.md\`, with a \`name\` equal to its folder and a \`description\` that says when to use it. Check any that you write with \`skillwright check\`.
5. A hook runs commands, so propose any for \`.agents/hooks.json\` and write none unasked.

End with what you changed, and what you could not confirm.`;

const SIDE_QUESTION: Role = {
  name: 'btw',
  prompt:
    'The user asks a side question about a conversation that goes on without you. Answer it briefly from the excerpt and from what you know. Use no tool, and do not carry on the work.',
  tools: [],
  workload: 'btw',
};

export function init(context: CommandContext, { arguments: focus }: SlashInput): Promise<Accepted | Failure> {
  const text = joinBlocks(INIT_PROMPT, focus ? `Above all: ${focus}` : '');
  return submit(context, { text, bindings: context.draft?.bindings });
}

/** The skill is found by its file, so that no namesake can stand in for it. */
export async function remember(
  context: CommandContext,
  { arguments: focus = '' }: SlashInput,
): Promise<Accepted | Failure> {
  const snapshot = context.workspace.savedSnapshot();
  const { bundledSkills } = snapshot.environment;
  const skill = bundledSkills && snapshot.skillAt(path.join(bundledSkills, 'learn', 'SKILL.md'));
  const entry = skill && snapshot.catalog.bySource(skill.source);
  if (!entry)
    return failure(
      'not-invocable',
      '/remember needs the bundled skill `learn`, and the bundled skills are left out.',
    );
  return submit(context, {
    text: focus,
    selected: [entry.name],
    bindings: { [entry.name]: entry.skill.source },
  });
}

export async function btw(
  context: CommandContext,
  { arguments: question }: SlashInput,
): Promise<Accepted | Failure> {
  const { ui, screen } = context;
  if (!question) return usageFailure('btw');
  const found = await engineOf(context);
  const seat = found.ok ? await existingSeat(context) : found;
  if (!seat.ok) return seat;
  const { conversation, host } = seat;
  const { messages } = conversation.history;
  const request = {
    text: question,
    prompt: joinBlocks(messages.length > 0 ? excerpt(messages) : '', question),
    role: SIDE_QUESTION,
  };
  const answered = ui.withProgress('Asking', ({ signal }) => conversation.aside(host, request, signal));
  if (screen?.kind === 'terminal') {
    const answer = await answered;
    if (answer.ok) screen.text(`${answer.text.trimEnd()}\n`);
    return answer.ok ? accepted(conversation) : answer;
  }
  void answered
    .then((answer) => {
      if (!answer.ok) return ui.tell(answer.error.message, isStopped(answer) ? 'info' : 'error');
      // A reply is Markdown already.
      const reply = { type: 'html', value: plainLines(answer.text).trim() } as const;
      const sections = [{ markup: [paragraph(strong(question.replace(/\s+/g, ' '))), reply] }];
      return ui.showReport({ name: 'btw', title: 'Side question', sections });
    })
    .catch((error) => ui.tell(messageOf(error), 'error'));
  return accepted(conversation);
}

/** A preview is kept only until the next Send, so where there is one it is the later. */
export async function lastPrompt(context: CommandContext): Promise<{ ok: true } | Failure> {
  const { workspace, ui, screen } = context;
  const desk = deskOf(workspace);
  const refusal = await desk.reopen(context);
  if (refusal) return refusal;
  const sent = desk.conversation?.history.lastPrompt;
  const prompt = workspace.preview?.prepared.prompt ?? (sent && joinBlocks(sent.preface ?? '', sent.prompt));
  if (prompt === undefined) {
    const advice =
      screen?.kind === 'terminal' && !desk.conversation ? ' Add --resume for the last conversation.' : '';
    return failure('no-prompt', `No prompt has been prepared yet.${advice}`);
  }
  if (screen?.kind === 'terminal') screen.text(`${prompt}\n`);
  else await ui.showReport(promptReport({ prompt, warnings: [], messages: [] }));
  return { ok: true };
}
