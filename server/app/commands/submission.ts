import { failure, type Failure } from '../../../shared/failure.ts';
import type { Submission } from '../../plan/planner.ts';
import { draftAt, type Draft } from '../../syntax/drafts.ts';
import { slashCommandOf, withoutSlashEscape } from '../../syntax/slash.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { offsetOf } from '../positions.ts';
import type { CommandContext } from './context.ts';

export interface DraftInput {
  readonly text?: string;
  /** From zero. */
  readonly line?: number;
}

export interface FoundSubmission {
  readonly ok: true;
  readonly submission: Submission;
  /** Absent where the text was given directly. */
  readonly from?: { readonly file: TextFile; readonly draft: Draft };
}

/** The same as `submissionOf`, as Send would hand it to the planner. A `/command` never gets there. */
export async function promptOf(
  context: CommandContext,
  input: DraftInput,
): Promise<FoundSubmission | Failure> {
  const found = submissionOf(context, input);
  if (!found.ok) return found;
  const { submission } = found;
  const slash = slashCommandOf(submission.text);
  if (!slash) return { ...found, submission: { ...submission, text: withoutSlashEscape(submission.text) } };
  // The table of commands loads zod.
  const { findSlashCommand } = await import('./slash.ts');
  const command = findSlashCommand(slash, context.workspace.savedSnapshot().catalog);
  if (!command.ok) return command;
  const typed = `/${slash.name}`;
  return failure(
    'not-a-prompt',
    `${typed} is a command, which Send or \`skillwright run\` runs. To make it a prompt, write \\${typed}.`,
  );
}

/** The text that a command was given, else the draft at its line of the composer, with that composer's bindings. */
export function submissionOf(
  { workspace, path }: CommandContext,
  input: DraftInput,
): FoundSubmission | Failure {
  const [problem] = workspace.configuration.problems;
  if (problem) return problem;
  if (input.text !== undefined) return { ok: true, submission: { text: input.text } };
  const document = path === undefined ? undefined : workspace.indexedSnapshot().documentAt(path);
  if (document?.kind !== 'composer')
    return failure('invalid-input', 'This command works on a draft in a composer, a `*.compose.md` file.');
  const { file } = document;
  if (file.fault)
    return failure('invalid-input', `${file.path} cannot be read as a UTF-8 text of at most 8 MiB.`);
  const draft = draftAt(
    file,
    input.line === undefined ? undefined : offsetOf(file, { line: input.line, character: 0 }),
  );
  const bindings = draft.isSent ? undefined : workspace.store.bindingsOf(file.path);
  return { ok: true, submission: { text: draft.text, bindings }, from: { file, draft } };
}
