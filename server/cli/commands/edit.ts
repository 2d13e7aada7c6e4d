import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { failure, type Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { CommandContext } from '../../app/commands/context.ts';
import { prepareSubmission } from '../../app/commands/prepare.ts';
import {
  holdsPreparedText,
  readEditHistory,
  recordPrepared,
  recordRefused,
  restoreDraft,
} from '../../app/edit-history.ts';
import type { Ports } from '../../app/ports.ts';
import { projectStateFolder } from '../../app/project-state.ts';
import { COMPOSER_SUFFIX } from '../../catalog/file-roles.ts';
import { refusalForAgent } from '../../conversation/restrictions.ts';
import type { Prepared } from '../../prepare/prepare.ts';
import { draftAt, draftsOf } from '../../syntax/drafts.ts';
import { fileFromText, type TextFile } from '../../syntax/text-file.ts';
import { EXIT, UsageError, type ExitStatus } from '../exit.ts';
import { openContext } from '../open.ts';
import { reportFailure } from '../output.ts';
import { editorCommand, runEditor } from '../user-editor.ts';

const EDIT_AGAIN = 'Edit again';

/** Stands in for an agent's `$EDITOR`: the user writes a draft, and the agent gets the prepared prompt. */
export async function runEdit(ports: Ports, given: string): Promise<ExitStatus> {
  const context = await openContext(ports);
  const { workspace, ui } = context;
  const file = ports.disk.realPath(path.resolve(given)) ?? path.resolve(given);
  const editor = editorCommand(workspace, file);
  const history = readEditHistory(workspace);
  if (!history.ok) return reportFailure(history);
  const original = readText(ports, file).text;

  // Inside the project, so that the editor's language server knows which skills are meant.
  const name = `edit-${randomBytes(4).toString('hex')}${COMPOSER_SUFFIX}`;
  const composer = path.join(await projectStateFolder(workspace), 'composers', name);
  const opening = restoreDraft(history.value, original);
  await ports.writer.replace(composer, opening, { isPrivate: true });
  let delivered = opening;
  try {
    for (;;) {
      if (!(await runEditor(editor, composer)))
        return reportFailure(
          failure('cancelled', `The editor failed or was quit, so ${given} is as it was.`),
        );
      const draft = unsentPart(readText(ports, composer), opening);
      // The agent's own commands are no prompts, and may have any name.
      if (/^\s*\/[\w:-]+(?!\S)/.test(draft)) {
        fs.writeFileSync(file, draft);
        delivered = draft;
        return EXIT.fine;
      }
      const prepared = await prepareDraft(ports, draft);
      if (prepared.ok) for (const note of notesOn(prepared)) ui.tell(note, 'warning');
      else reportFailure(prepared);
      if (await wantsToEditAgain(context, prepared)) continue;

      const unrecorded = await (prepared.ok
        ? recordPrepared(workspace, prepared.prompt, draft)
        : recordRefused(workspace, original, draft));
      // In place, as the agent may hold the file open.
      fs.writeFileSync(file, prepared.ok && !unrecorded ? prepared.prompt : draft);
      delivered = draft;
      if (unrecorded) return reportFailure(unrecorded);
      return prepared.ok ? EXIT.fine : EXIT.refused;
    }
  } finally {
    const left = ports.disk.read(composer, Infinity)?.file;
    if (!left || (!left.fault && left.text === delivered)) fs.rmSync(composer, { force: true });
    else ui.tell(`What you typed is kept in ${composer}`);
  }
}

/** Only a Send from this composer closes a draft. A separator in the agent's own text is part of the prompt. */
function unsentPart(typed: TextFile, opening: string): string {
  const wasSent = draftsOf(typed).length > draftsOf(fileFromText(typed.path, opening)).length;
  return wasSent ? draftAt(typed).text : typed.text;
}

function readText({ disk }: Ports, file: string): TextFile {
  const read = disk.read(file, LIMITS.promptBytes)?.file ?? fileFromText(file, '');
  if (read.fault) throw new UsageError(`${file} cannot be read as a UTF-8 text of at most 8 MiB.`);
  return read;
}

/** In a workspace opened afresh, as skills may have changed while the editor was open. */
async function prepareDraft(ports: Ports, text: string): Promise<Prepared | Failure> {
  if (holdsPreparedText(text)) {
    const message =
      'The text holds a prepared prompt that was changed since. It is not prepared a second time.';
    return failure('already-prepared', message);
  }
  const context = await openContext(ports);
  return context.ui.withProgress('Preparing the prompt', ({ signal }) =>
    prepareSubmission(
      { ...context, signal },
      { text },
      { vet: (plan) => refusalForAgent(plan, 'your agent') },
    ),
  );
}

/** Warnings, and what a prompt of plain text cannot carry. */
function notesOn({ plan, grants, warnings, messages }: Prepared): string[] {
  const owner = `\`${plan.policyOwner?.name}\``;
  const { model, effort } = plan.modelChoice;
  const hooked = plan.commands.filter(({ skill }) => skill.metadata.hooks).map(({ name }) => `\`${name}\``);
  const lost = [
    plan.isFork && `${owner} asks for a fork, but will run in your agent's own conversation.`,
    model !== undefined && `${owner} asks for the model ${model}. Choose it in your agent.`,
    effort !== undefined && `${owner} asks for the effort ${effort}. Choose it in your agent.`,
    grants.length > 0 && '`allowed-tools` does not reach your agent, which may ask for those tools.',
    hooked.length > 0 && `The hooks of ${hooked.join(', ')} end with this preparation.`,
  ];
  return [...messages, ...warnings, ...lost.filter((note) => note !== false)];
}

/** The agent redraws the terminal as soon as we end, so the question is also what keeps a message in sight. */
async function wantsToEditAgain({ ui }: CommandContext, prepared: Prepared | Failure): Promise<boolean> {
  if (prepared.ok && notesOn(prepared).length === 0) return false;
  const onward = prepared.ok ? 'Use the prompt' : 'Leave the draft as typed';
  return (await ui.ask({ message: 'What now?', choices: [onward, EDIT_AGAIN] })) === EDIT_AGAIN;
}
