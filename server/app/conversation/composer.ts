// The tie between a draft that is on its way and its place in a composer.
import type { SentDraft } from '../../conversation/records.ts';
import { draftsOf, separatorEdit } from '../../syntax/drafts.ts';
import type { CommandContext } from '../commands/context.ts';

export function isSamePlace(a: SentDraft | undefined, b: SentDraft): boolean {
  return (
    b.composer !== undefined && a?.composer?.path === b.composer.path && a.composer.index === b.composer.index
  );
}

/** The queue entry that a draft stands for: one with its text, or the one that it was edited from. */
export function entryOf(
  context: CommandContext,
  queue: ReadonlyMap<string, SentDraft>,
  draft: SentDraft,
): string | undefined {
  const { composer } = draft;
  const file = composer && context.workspace.store.live.read(composer.path);
  if (!file) return undefined;
  const entries = [...queue].filter(([, queued]) => queued.composer?.path === file.path);
  const placed = entries.find(([, queued]) => isSamePlace(queued, draft));
  if (placed?.[1].text === draft.text) return placed[0];
  // Deleting old drafts moves the rest, so a new one can come to stand where a queued one stood.
  if (!draftsOf(file)[composer.index]?.isSent) return undefined;
  const moved = entries.find(([, queued]) => queued.text === draft.text);
  return moved?.[0] ?? (placed && hasChanged(context, placed[1]) ? placed[0] : undefined);
}

/** Whether the user has changed or removed the draft since it was handed in. Only an open buffer can say. */
export function hasChanged({ workspace: { store } }: CommandContext, { composer }: SentDraft): boolean {
  const file = composer && store.isOpen(composer.path) ? store.live.read(composer.path) : undefined;
  return file !== undefined && !draftsOf(file).some((draft) => draft.text.trim() === composer?.text);
}

/** Puts the separator below the draft, unless it has one. */
export function markSent({ workspace: { store }, screen }: CommandContext, { composer }: SentDraft): void {
  const file = composer && store.live.read(composer.path);
  if (!file || screen?.kind !== 'editor' || draftsOf(file).at(-1)?.text.trim() !== composer.text) return;
  store.setBindings(file.path, undefined);
  screen.append(file, separatorEdit(file).text);
}
