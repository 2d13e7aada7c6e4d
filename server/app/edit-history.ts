import * as z from 'zod';
import type { Failure } from '../../shared/failure.ts';
import { sha256 } from '../prepare/trust.ts';
import type { Stored } from './stored-json.ts';
import { userRecord } from './user-records.ts';
import type { Workspace } from './workspace.ts';

/** A text that `edit` left with an agent, known by its start and hash, and the draft that it stands for. */
const replacement = z.object({ start: z.string(), length: z.int(), hash: z.string(), draft: z.string() });

const editHistory = z.object({
  version: z.literal(1),
  /** Newest first. */
  prepared: z.array(replacement),
  /** An agent throws away what a failed editor wrote, and hands over its own text again. */
  refused: replacement.optional(),
});

type Replacement = z.infer<typeof replacement>;
export type EditHistory = z.infer<typeof editHistory>;

const record = userRecord('edits', editHistory);

const KEPT_DRAFTS = 50;
const EMPTY: EditHistory = { version: 1, prepared: [] };
const SOURCE_LINE = /Skill source: skill:\/\/\S{1,400}@[0-9a-f]{64}/;

export function readEditHistory(workspace: Workspace): Stored<EditHistory> {
  const stored = record.read(workspace);
  return stored.ok ? { ok: true, value: stored.value ?? EMPTY } : stored;
}

/** The text with the typed draft in place of a prompt that was prepared from it. Words around it stay. */
export function restoreDraft({ prepared, refused }: EditHistory, given: string): string {
  const text = comparable(given);
  if (refused?.hash === sha256(text)) return refused.draft;
  for (const { start, length, hash, draft } of prepared) {
    const at = text.indexOf(start);
    if (at < 0 || sha256(text.slice(at, at + length)) !== hash) continue;
    return text.length === length ? draft : text.slice(0, at) + draft.trim() + text.slice(at + length);
  }
  return given;
}

/** Whether a skill's text, or a command's output, is in it. */
export function holdsPreparedText(text: string): boolean {
  return SOURCE_LINE.test(text);
}

export function recordPrepared(
  workspace: Workspace,
  prompt: string,
  draft: string,
): Promise<Failure | undefined> {
  const isNews = comparable(prompt) !== comparable(draft) && comparable(prompt) !== '';
  return record.update(workspace, ({ prepared } = EMPTY) => ({
    version: 1,
    prepared: [...(isNews ? [replacementOf(prompt, draft)] : []), ...prepared].slice(0, KEPT_DRAFTS),
  }));
}

export function recordRefused(
  workspace: Workspace,
  given: string,
  draft: string,
): Promise<Failure | undefined> {
  return record.update(workspace, (history = EMPTY) => ({
    ...history,
    refused: replacementOf(given, draft),
  }));
}

function replacementOf(given: string, draft: string): Replacement {
  const text = comparable(given);
  return { start: text.slice(0, 200), length: text.length, hash: sha256(text), draft };
}

/** Agents trim a prompt, and may change its line ends. */
function comparable(text: string): string {
  return text.replaceAll('\r\n', '\n').trim();
}
