import { messageOf } from '../../../shared/failure.ts';
import { MessageType, type ShowDocumentParams } from 'vscode-languageserver';
import { rangeOf } from '../../app/positions.ts';
import { canonicalPath } from '../../app/project-folder.ts';
import type { Activity, EditorScreen, FollowedFile } from '../../conversation/screen.ts';
import type { Notice } from '../../prepare/user-interface.ts';
import { draftsOf, type Draft } from '../../syntax/drafts.ts';
import { spanAt } from '../../syntax/span.ts';
import { savedText, type TextFile } from '../../syntax/text-file.ts';
import type { Session } from '../session.ts';
import { followFile } from './followers.ts';

export interface QueuedDraft {
  readonly id: string;
  /** From 1. */
  readonly position: number;
  readonly draft: Draft;
  readonly isEdited: boolean;
}

/** What the editor shows of each workspace's conversation. None of the conversation's own code is loaded for it. */
export class Conversations {
  readonly #session: Session;
  readonly #activities = new Map<string, Activity>();
  /** By transcript. */
  readonly #projects = new Map<string, string>();
  readonly #showing = new Set<string>();

  constructor(session: Session) {
    this.#session = session;
  }

  screenFor(project: string): EditorScreen {
    const session = this.#session;
    return {
      kind: 'editor',
      follow: (source) => {
        const path = canonicalPath(session.ports.disk, source.path);
        this.#projects.set(path, project);
        return followFile(session, source, path);
      },
      showBeside: (file, composer) => void this.#showBeside(file, composer),
      append: (file, text) =>
        void this.#append(file, text).catch((error) =>
          session.showMessage(MessageType.Warning, messageOf(error)),
        ),
      setActivity: (activity) => {
        this.#activities.set(project, activity);
        this.markQueued();
      },
    };
  }

  activityIn(project: string): Activity | undefined {
    return this.#activities.get(project);
  }

  /** The workspace that a transcript belongs to. */
  projectOf(transcript: string): string | undefined {
    return this.#projects.get(transcript);
  }

  /** Where the queue's entries are in a composer: by their text, and once that is edited, by their place. */
  queuedIn(file: TextFile): QueuedDraft[] {
    const drafts = draftsOf(file);
    return [...this.#activities.values()].flatMap(({ queue }) =>
      queue.flatMap(({ id, composer }, index) => {
        if (composer?.path !== file.path) return [];
        const placed = drafts[composer.index];
        const same = [placed, ...drafts].find((each) => each?.text.trim() === composer.text);
        const draft = same ?? placed;
        return draft ? { id, position: index + 1, draft, isEdited: !same } : [];
      }),
    );
  }

  /** Puts a note on each queued draft. */
  markQueued(): void {
    const { store, notices } = this.#session;
    const paths = [...this.#activities.values()].flatMap(({ queue }) =>
      queue.flatMap(({ composer }) => composer?.path ?? []),
    );
    const files = [...new Set(paths)].flatMap((path) => store.live.read(path) ?? []);
    notices.set(
      'queue',
      files.flatMap((file) => this.queuedIn(file).map((queued) => noticeOf(file, queued))),
    );
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#activities.values()].map((activity) => activity.close()));
  }

  async #showBeside(file: FollowedFile, composer: string | undefined): Promise<void> {
    const { buffers, clientName, connection, ports, store, uris } = this.#session;
    const path = canonicalPath(ports.disk, file.path);
    const isOpen = buffers.keys().some((uri) => uris.pathOf(uri) === path);
    // An open buffer may be out of sight. But Helix makes a new split each time, and moves the focus there.
    const isHelix = clientName === 'helix';
    if (this.#showing.has(path) || (isOpen && isHelix)) return;
    this.#showing.add(path);
    if (!isOpen) await file.saved();
    const show = (target: string, how: Omit<ShowDocumentParams, 'uri'>): Promise<{ success: boolean }> =>
      connection.window.showDocument({ uri: uris.uriOf(target), ...how }).catch(() => ({ success: false }));

    // So there the transcript takes the composer's window, and the composer gets the split.
    const draft = isHelix && composer !== undefined && uris.isOpen(composer) && store.live.read(composer);
    // Eglot takes `takeFocus: false` for true, and Neovim takes its absence for true.
    const unfocused = clientName === 'Eglot' ? {} : { takeFocus: false };
    const { success } = await show(path, draft ? { takeFocus: true } : unfocused);
    if (success && draft) await show(draft.path, { selection: rangeOf(draft, spanAt(draft.text.length, 0)) });
    this.#showing.delete(path);
    if (!success) this.#session.showMessage(MessageType.Info, `The reply is in ${path}`);
  }

  /** It names no version, so what the user has typed since then lands after it. */
  async #append(file: TextFile, newText: string): Promise<void> {
    const { connection, ports, store, uris } = this.#session;
    const { path, text } = file;
    if (uris.isOpen(path)) {
      const range = rangeOf(file, { start: text.length, end: text.length });
      await connection.workspace.applyEdit({ changes: { [uris.uriOf(path)]: [{ range, newText }] } });
    } else {
      await ports.writer.update(path, (saved) =>
        saved?.text === text ? savedText(saved) + newText : undefined,
      );
      store.refresh([path]);
    }
  }
}

function noticeOf(file: TextFile, { position, draft, isEdited }: QueuedDraft): Notice {
  const start = draft.span.start + Math.max(draft.text.search(/\S/), 0);
  return {
    path: file.path,
    line: rangeOf(file, { start, end: start }).start.line + 1,
    severity: isEdited ? 'warning' : 'info',
    code: 'queued',
    message: isEdited
      ? `Edited since it was queued, in place ${position}. Send it again to update the queue, which waits for that.`
      : `Queued, in place ${position}.`,
  };
}
