import { failure, messageOf, type Failure } from '../../../shared/failure.ts';
import { inOrder } from '../../../shared/in-order.ts';
import { Conversation } from '../../conversation/conversation.ts';
import { BUSY } from '../../conversation/jobs.ts';
import type { Host } from '../../conversation/host.ts';
import { Journal, type OpenedJournal, type Place } from '../../conversation/journal.ts';
import type { SentDraft } from '../../conversation/records.ts';
import { catalogText } from '../../conversation/thread.ts';
import { memoize } from '../../syntax/memo.ts';
import type { CommandContext } from '../commands/context.ts';
import { Workspace } from '../workspace.ts';
import {
  conversationFolder,
  isConversationId,
  newConversationId,
  readCurrent,
  saveCurrent,
} from './directory.ts';
import { createHost, engineOf } from './host.ts';

/** A conversation, with the host through which this command works in it. */
export interface Seat {
  readonly ok: true;
  readonly conversation: Conversation;
  readonly host: Host;
}

interface Open {
  readonly conversation: Conversation;
  /** The workspace that it began in. */
  readonly origin: Workspace;
}

export const deskOf: (workspace: Workspace) => Desk = memoize((_workspace: Workspace) => new Desk());

/** The conversation that a workspace is in. */
export class Desk {
  /** The draft whose turn is running. */
  sending: SentDraft | undefined;
  /** The draft whose turn has failed, until another is sent. */
  failed: SentDraft | undefined;
  /** Queue entries that came with the log. The user may have forgotten them, so they wait to be asked for. */
  restored: Set<string> = new Set();
  #open: Open | undefined;
  readonly #inOrder = inOrder();

  /** Undefined until a command has needed one. */
  get conversation(): Conversation | undefined {
    return this.#open?.conversation;
  }

  /** The open conversation, else the one that the editor was last in, else a new one. */
  seat(context: CommandContext): Promise<Seat | Failure> {
    return this.#inOrder(async () => (await this.#present(context)) ?? this.#switch(context));
  }

  /** Returns to the conversation that the editor was last in, if there is one. It starts none. */
  async reopen(context: CommandContext): Promise<Failure | undefined> {
    const seat = await this.#inOrder(() => this.#present(context));
    return seat?.ok === false ? seat : undefined;
  }

  /** With no id, to a new one. Where that fails, the open one stays. */
  switchTo(context: CommandContext, id?: string): Promise<Seat | Failure> {
    return this.#inOrder(async () => {
      if (this.#open && this.#open.conversation.id === id) return seatAt(context, this.#open);
      return this.conversation?.jobs.isRunning ? BUSY : this.#switch(context, id);
    });
  }

  close(context: CommandContext): Promise<void> {
    return this.#inOrder(() => this.#close(context, 'exit'));
  }

  /** Tells an editor what there is to stop, and what is queued. */
  publish(context: CommandContext): void {
    const { conversation } = this;
    if (context.screen?.kind !== 'editor' || !conversation) return;
    context.screen.setActivity({
      isRunning: conversation.jobs.isRunning,
      isBusy: conversation.jobs.isBusy,
      hasFailed: this.failed?.composer !== undefined,
      queue: [...conversation.history.queue].map(([id, { composer }]) => ({ id, composer })),
      close: () => this.close(context),
    });
  }

  async #present(context: CommandContext): Promise<Seat | Failure | undefined> {
    const { workspace, screen } = context;
    const last = screen?.kind === 'editor' ? readCurrent(workspace) : undefined;
    // An id with no log says that the folder is now another worktree than the one that the conversation was in.
    const isReplaced =
      last !== undefined && !workspace.ports.disk.kindOf(conversationFolder(workspace, last));
    if (isReplaced && !this.conversation?.jobs.isBusy) await this.#close(context, 'new');
    if (this.#open) return seatAt(context, this.#open);
    const resumed = last === undefined ? undefined : await this.#switch(context, last);
    return resumed?.ok === false && resumed.error.code === 'unknown-conversation' ? undefined : resumed;
  }

  async #switch(context: CommandContext, id?: string): Promise<Seat | Failure> {
    const { workspace, screen, ui } = context;
    const { ports, store } = workspace;
    if (id !== undefined && !isConversationId(id)) {
      return failure('unknown-conversation', `There is no conversation ${id}.`);
    }
    const folder = conversationFolder(workspace, id ?? newConversationId());
    const place = { storage: await ports.conversationStorage(), folder, screen };
    const opened = await (id === undefined ? createJournal(context, place) : Journal.resume(place));
    if (!opened.ok) return opened;

    const { project } = opened.journal.history.start;
    const origin =
      project === workspace.project ? workspace : await Workspace.open(ports, store, project, false);
    await this.#close(context, id === undefined ? 'new' : 'resume');
    const conversation = new Conversation(opened.journal, id === undefined ? 'startup' : 'resume', () =>
      this.publish(context),
    );
    opened.journal.onQueueChange = () => this.publish(context);
    this.#open = { conversation, origin };
    this.failed = undefined;
    const { mode = 'ask' } = workspace.configuration.settings;
    if (opened.wasFullAuto && mode !== 'full-auto')
      ui.tell(
        `This conversation was left in full-auto, which is not restored. The mode is ${mode}.`,
        'warning',
      );
    this.restored = new Set(conversation.history.queue.keys());
    this.publish(context);
    if (screen?.kind === 'editor') {
      const problem = await saveCurrent(workspace, conversation.id).then(
        (refusal) => refusal?.error.message,
        messageOf,
      );
      if (problem) ui.tell(`A restart will not return to this conversation: ${problem}`, 'warning');
    }
    return seatAt(context, this.#open);
  }

  async #close(context: CommandContext, reason: 'new' | 'resume' | 'exit'): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    await open?.conversation.close(createHost(context, open.origin), reason);
  }
}

/** The engine only sets the catalog's budget, so a conversation can start without one. */
async function createJournal(context: CommandContext, place: Place): Promise<OpenedJournal> {
  const { workspace } = context;
  const found = await engineOf(context);
  const catalog = catalogText(workspace.savedSnapshot(), found.ok ? found.engine : undefined);
  return Journal.create(place, { project: workspace.project, catalog });
}

function seatAt(context: CommandContext, { conversation, origin }: Open): Seat {
  return { ok: true, conversation, host: createHost(context, origin) };
}
