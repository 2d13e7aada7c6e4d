import type { Failure } from '../../shared/failure.ts';
import type { Bindings } from '../catalog/bindings.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { draftAt, type Draft } from '../syntax/drafts.ts';
import { lazy } from '../syntax/memo.ts';
import type { Skill } from '../syntax/skill.ts';
import type { Span } from '../syntax/span.ts';
import type { TextFile } from '../syntax/text-file.ts';
import { findMentions, type Mention } from './mentions.ts';
import { buildPlan, type Plan } from './plan.ts';
import { readDraft } from './planner.ts';
import { readsMentions } from './slash.ts';
import { readStack, type Stack } from './stack.ts';

/** One draft of a composer as Send would read it now. Its spans count from the start of the draft. */
export interface ReadDraft {
  readonly draft: Draft;
  readonly mentions: readonly Mention[];
  readonly stack: Stack;
  readonly plan: () => Plan | Failure;
  /** The same span in the composer. */
  inFile(span: Span): Span;
}

const lastRead = new WeakMap<Draft, { snapshot: Snapshot; bindings?: Bindings; read: ReadDraft }>();

/** The draft at an offset, by default the one being written. */
export function readComposer(snapshot: Snapshot, file: TextFile, offset?: number): ReadDraft {
  const draft = draftAt(file, offset);
  const bindings = draft.isSent ? undefined : snapshot.bindingsOf(file.path);
  const known = lastRead.get(draft);
  if (known?.snapshot === snapshot && known.bindings === bindings) return known.read;

  const mentions = readsMentions(draft.text) ? findMentions(snapshot, draft.text, bindings) : [];
  const read: ReadDraft = {
    draft,
    mentions,
    stack: readStack(draft.text, mentions),
    plan: lazy(() => {
      const request = readDraft(snapshot, draft.text, mentions);
      return 'ok' in request ? request : buildPlan(snapshot, request);
    }),
    inFile: ({ start, end }) => ({ start: draft.span.start + start, end: draft.span.start + end }),
  };
  lastRead.set(draft, { snapshot, bindings, read });
  return read;
}

/** The skill that a bound name would mean if it were typed afresh, where that is another one. */
export function namesakeOf({ catalog }: Snapshot, { by, name, skill }: Mention): Skill | undefined {
  const named = by === 'binding' ? catalog.byName(name)?.skill : undefined;
  return named?.source === skill?.source ? undefined : named;
}
