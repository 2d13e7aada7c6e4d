import { MessageType } from 'vscode-languageserver';
import { messageOf } from '../../shared/failure.ts';
import { isWithin } from '../catalog/paths.ts';
import { afterMoves, type LinkMove, type Move } from '../ide/rename/changes.ts';
import type { TextFile } from '../syntax/text-file.ts';
import type { Session } from './session.ts';

/** An editor writes a file in several steps, and must find it in place for each. */
const SETTLE_MILLISECONDS = 100;

/** The moves of files and folders that we ask of the client, and those that we make for a client that cannot. */
export class Moves {
  readonly #session: Session;
  readonly #expected = new Map<string, { to: string; edited: readonly TextFile[] }>();
  readonly #waiting = new Map<string, { isDue(): boolean; make(): Promise<void> }>();
  #timer: NodeJS.Timeout | undefined;

  constructor(session: Session) {
    this.#session = session;
    session.store.onDiskChange(() => this.#lookSoon());
    session.events.on('buffer', () => this.#lookSoon());
  }

  /** The client may tell us of this move, whose edits it has had already. It changes the `edited` files first. */
  expect({ from, to }: Move, edited: readonly TextFile[]): void {
    // Of other files we may not get the buffers.
    this.#expected.set(from, { to, edited: edited.filter((file) => file.path.endsWith('.md')) });
  }

  /** True once for each move that was expected, unless the user passed over our action and moves by hand. */
  takeExpected({ from, to }: Move): boolean {
    const expected = this.#expected.get(from);
    if (expected?.to !== to) return false;
    this.#expected.delete(from);
    const { edited } = expected;
    const { live } = this.#session.store;
    return edited.length === 0 || edited.some((file) => live.read(file.path)?.text !== file.text);
  }

  /**
   * Moves on disk once `isDue`, and once nothing below `from` is unsaved: a buffer that is left behind
   * then holds nothing that could be lost. It replaces an earlier wish to move the same path.
   */
  makeWhenSaved(move: Move, isDue: () => boolean = () => true): void {
    this.#waiting.set(move.from, {
      isDue: () => isDue() && !this.hasUnsavedBuffers(move.from),
      make: () => this.#make(move),
    });
    this.#lookSoon();
  }

  /** No editor can do this, so we do, once the folder has moved. */
  relinkWhenMoved({ from, to, folder }: LinkMove): void {
    const { disk, writer } = this.#session.ports;
    this.#waiting.set(from, {
      isDue: () =>
        !disk.kindOf(folder.from) && disk.kindOf(folder.to) === 'folder' && disk.kindOf(from) === 'link',
      make: () => writer.link(to, folder.to, from),
    });
  }

  hasUnsavedBuffers(folder: string): boolean {
    const { uris, store } = this.#session;
    // Emacs sends LF for a file that it saves with CRLF.
    const textIn = (view: 'live' | 'saved', file: string): string | undefined =>
      store[view].read(file)?.text.replaceAll('\r\n', '\n');
    return uris
      .openPaths()
      .some((file) => isWithin(folder, file) && textIn('live', file) !== textIn('saved', file));
  }

  #lookSoon(): void {
    if (this.#waiting.size === 0) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      for (const [from, { isDue, make }] of this.#waiting) {
        if (!isDue()) continue;
        this.#waiting.delete(from);
        make().catch((error) =>
          this.#session.showMessage(MessageType.Error, `Could not move ${from}: ${messageOf(error)}`),
        );
      }
    }, SETTLE_MILLISECONDS);
  }

  async #make(move: Move): Promise<void> {
    const session = this.#session;
    const { uris, store } = session;
    const oldUri = uris.uriOf(move.from);
    await session.ports.writer.move(move.from, move.to);
    const left = uris.openPaths().filter((file) => isWithin(move.from, file));
    store.refresh([move.from, move.to]);
    for (const file of left) session.setBuffer(uris.uriOf(file), undefined);
    await session.connection.sendNotification('skillwright/didMove', { oldUri, newUri: uris.uriOf(move.to) });
    // This comes some time after the save, when the user may be typing elsewhere.
    if (left[0] && !session.options.followsMoves)
      await session.showFile(afterMoves([move], left[0]), undefined, false);
  }
}
