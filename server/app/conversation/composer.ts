// The tie between a draft that is on its way and its place in a composer.
import type { SentDraft } from '../../conversation/records.ts';
import { draftsOf, separatorEdit } from '../../syntax/drafts.ts';
import type { CommandContext } from '../commands/context.ts';

export function isSamePlace(a: SentDraft | undefined, b: SentDraft): boolean {
  return (
    b.composer !== undefined && a?.composer?.path === b.composer.path && a.composer.index === b.composer.index
  );
}

/** Whether the user has changed or removed the draft since it was handed in. Only an open buffer can say. */
export function hasChanged({ workspace: { store } }: CommandContext, { composer }: SentDraft): boolean {
  const file = composer && store.live.read(composer.path);
  if (!composer || !file || file === store.saved.read(composer.path)) return false;
  return !draftsOf(file).some((draft) => draft.text.trim() === composer.text);
}

/** Puts the separator below the draft, unless it has one. */
export function markSent({ workspace: { store }, screen }: CommandContext, { composer }: SentDraft): void {
  const file = composer && store.live.read(composer.path);
  if (!file || screen?.kind !== 'editor' || draftsOf(file).at(-1)?.text.trim() !== composer.text) return;
  store.setBindings(file.path, undefined);
  screen.append(file, separatorEdit(file).text);
}
