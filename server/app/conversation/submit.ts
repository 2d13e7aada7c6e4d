import { randomUUID } from 'node:crypto';
import { failure, type Failure } from '../../../shared/failure.ts';
import { submissionFrom, type Conversation } from '../../conversation/conversation.ts';
import { isStopped, type TurnResult } from '../../conversation/recorder.ts';
import type { SentDraft } from '../../conversation/records.ts';
import { bindSubmission, planSubmission } from '../../plan/planner.ts';
import type { CommandContext } from '../commands/context.ts';
import { entryOf, hasChanged, isSamePlace, markSent } from './composer.ts';
import { deskOf, type Seat } from './desk.ts';
import { engineOf, NO_ENGINE } from './host.ts';
import { showWithoutEngine } from './no-engine.ts';

export interface Accepted {
  readonly ok: true;
  readonly conversation?: string;
  readonly transcript?: string;
  readonly queued?: true;
}

const CHANGED = failure(
  'draft-changed',
  'The draft changed while it was being prepared, so nothing was sent.',
);

export function accepted({ id, journal }: Conversation): Accepted {
  return { ok: true, conversation: id, transcript: journal.transcript.path };
}

/** Sends a draft or queues it. An editor is answered at once, and a terminal when the turn is over. */
export async function submit(context: CommandContext, given: SentDraft): Promise<Accepted | Failure> {
  const { workspace } = context;
  const found = await engineOf(context);
  if (found === NO_ENGINE) return showWithoutEngine(context, submissionFrom(given));
  if (!found.ok) return found;
  const snapshot = workspace.savedSnapshot();
  const draft = {
    ...given,
    bindings: Object.fromEntries(bindSubmission(snapshot, submissionFrom(given)).bindings),
  };
  const desk = deskOf(workspace);
  // What cannot be sent starts no conversation. A draft that must wait is judged when its turn comes.
  const plan = desk.conversation?.jobs.isBusy ? undefined : planSubmission(snapshot, submissionFrom(draft));
  if (plan && !plan.ok) return plan;

  const seat = await desk.seat(context);
  if (!seat.ok) return seat;
  const { conversation } = seat;
  const entry = entryOf(context, conversation.history.queue, draft);
  if (!conversation.jobs.isBusy) return attend(context, seat, sendNow(context, seat, draft, entry));
  if (isSamePlace(desk.sending, draft) && desk.sending?.text === draft.text) {
    return failure('busy', 'This draft is being sent already.');
  }
  const refusal = await conversation.journal.append({
    type: 'queued',
    id: entry ?? randomUUID().slice(0, 6),
    draft,
  });
  if (refusal) return refusal;
  markSent(context, draft);
  if (!draft.composer) context.ui.tell('Queued: it is sent when the running turn is over.');
  // The turn may have ended while the record was being written.
  if (!conversation.jobs.isBusy && !desk.failed) continueQueue(context, seat);
  return { ...accepted(conversation), queued: true };
}

/** Shows the transcript and that something is running, and in an editor goes on to the queue. */
export async function attend(
  context: CommandContext,
  seat: Seat,
  work: Promise<{ ok: true } | Failure>,
  title = 'Sending',
): Promise<Accepted | Failure> {
  const { ui, screen } = context;
  const { conversation } = seat;
  const shown = ui.withProgress(title, ({ signal }) => {
    signal.addEventListener('abort', () => void conversation.jobs.stop());
    return work;
  });
  if (screen?.kind !== 'editor') {
    const result = await shown;
    return result.ok ? accepted(conversation) : result;
  }
  shown.catch(() => {});
  void work.then((result) => {
    const { size } = conversation.history.queue;
    if (result.ok) return continueQueue(context, seat);
    const kept = size > 0 ? ` The queue (${size}) waits for the next Send, or /queue send.` : '';
    ui.tell(result.error.message + kept, isStopped(result) ? 'info' : 'error');
  });
  return accepted(conversation);
}

/** Starts the first entry of the queue. Undefined where there is none, or it has to wait. */
export function sendFirstQueued(
  context: CommandContext,
  seat: Seat,
): Promise<Accepted | Failure> | undefined {
  const { conversation } = seat;
  const [first] = conversation.history.queue;
  if (!first || conversation.jobs.isBusy || deskOf(context.workspace).conversation !== conversation)
    return undefined;
  const [entry, draft] = first;
  if (!hasChanged(context, draft)) return attend(context, seat, sendNow(context, seat, draft, entry));
  const message = 'The next draft in the queue has been edited. Send it again, or remove it with /queue.';
  return Promise.resolve(failure('draft-changed', message));
}

function continueQueue(context: CommandContext, seat: Seat): void {
  const [first] = seat.conversation.history.queue.keys();
  if (first !== undefined && deskOf(context.workspace).restored.has(first)) {
    return context.ui.tell(
      'Drafts are still queued from an earlier time. /queue shows them, and /queue send goes on.',
    );
  }
  void sendFirstQueued(context, seat)?.then(
    (result) => result.ok || context.ui.tell(result.error.message, 'warning'),
  );
}

async function sendNow(
  context: CommandContext,
  seat: Seat,
  draft: SentDraft,
  entry?: string,
): Promise<TurnResult> {
  const { workspace, screen } = context;
  const { conversation, host } = seat;
  const desk = deskOf(workspace);
  [desk.sending, desk.failed] = [draft, undefined];
  if (entry !== undefined) desk.restored.clear();
  const result = await conversation.send(host, draft, {
    entry,
    confirm() {
      if (entry !== undefined && !conversation.history.queue.has(entry)) return CHANGED;
      if (hasChanged(context, draft)) return CHANGED;
      if (entry === undefined) markSent(context, draft);
      if (screen?.kind === 'editor') screen.showBeside(conversation.journal.transcript, draft.composer?.path);
      return undefined;
    },
  });
  [desk.sending, desk.failed] = [undefined, result.ok ? undefined : draft];
  desk.publish(context);
  return result;
}
