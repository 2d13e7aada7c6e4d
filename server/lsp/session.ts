import { EventEmitter } from 'node:events';
import path from 'node:path';
import {
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  TextDocuments,
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  type Position,
  type ProtocolRequestType0,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { InitializationOptions } from '../../shared/protocol.ts';
import { FileStore } from '../app/file-store.ts';
import type { Ports } from '../app/ports.ts';
import { offsetOf } from '../app/positions.ts';
import type { Workspace } from '../app/workspace.ts';
import type { Document } from '../catalog/documents.ts';
import { roleOf } from '../catalog/file-roles.ts';
import { childPath, foldersUpFrom } from '../catalog/paths.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import type { Cursor } from '../ide/cursor.ts';
import { SKILL_FILE_NAME } from '../syntax/skill.ts';
import { Conversations } from './interaction/conversations.ts';
import { Notices } from './interaction/notices.ts';
import { Questions } from './interaction/questions.ts';
import { Reports } from './interaction/reports.ts';
import { Moves } from './moves.ts';
import { Uris } from './uris.ts';
import { Workspaces } from './workspaces.ts';

export interface Located {
  readonly workspace: Workspace;
  readonly snapshot: Snapshot;
  readonly document: Document;
}

/** `now` answers from what is known; `indexed` waits until the workspace has been read; `soon` only if that is small. */
export type Readiness = 'now' | 'soon' | 'indexed';

/** A completion list: where its names would start, and the source that each would bind. */
export interface CompletionOffer {
  readonly path: string;
  readonly start: Position;
  readonly sources: ReadonlyMap<string, string>;
}

interface SessionEvents {
  offered: [offer: CompletionOffer];
  /** A buffer was opened, changed or closed. */
  buffer: [path: string];
  /** A workspace has caught up with the disk, or has been removed. */
  indexed: [workspace?: Workspace];
  /** Every finding has been published, so there is time for other work. */
  linted: [];
  /** The notices of a file have changed. */
  notices: [path: string];
}

/** One client: its buffers, its workspaces, and what it can do. */
export class Session {
  readonly connection: Connection;
  readonly ports: Ports;
  readonly store: FileStore;
  readonly uris: Uris;
  readonly workspaces: Workspaces;
  readonly buffers: TextDocuments<TextDocument> = new TextDocuments(TextDocument);
  readonly events: EventEmitter<SessionEvents> = new EventEmitter();
  readonly moves: Moves;
  readonly notices: Notices = new Notices((file) => this.events.emit('notices', file));
  readonly questions: Questions = new Questions(this);
  readonly reports: Reports = new Reports(this);
  readonly conversations: Conversations = new Conversations(this);
  /** Commands by their full id that only our own actions and lenses carry. The rest are in the shared table. */
  readonly internalCommands: Map<string, (input: unknown) => unknown> = new Map();
  capabilities: ClientCapabilities = {};
  options: InitializationOptions = {};
  clientName: string | undefined;

  constructor(connection: Connection, ports: Ports) {
    this.connection = connection;
    this.ports = ports;
    const watcher = ports.createWatcher(
      (paths) => this.store.refresh(paths),
      (message) => this.showMessage(MessageType.Warning, message),
    );
    this.store = new FileStore(ports.disk, watcher);
    this.uris = new Uris(ports.disk);
    this.workspaces = new Workspaces(ports, this.store, watcher, (workspace) =>
      this.events.emit('indexed', workspace),
    );
    this.store.onDiskChange(() => this.workspaces.reindexAll());
    this.moves = new Moves(this);
    this.#followBuffers();
  }

  /** A notification. The library's `showErrorMessage` sends a request, which Helix refuses and Neovim blocks on. */
  showMessage(type: MessageType, message: string): void {
    void this.connection.sendNotification(ShowMessageNotification.type, { type, message });
  }

  /** Helix shows a document without having said that it can. Where an editor will not, the user gets the path. */
  async showFile(file: string, cursor?: Position, takeFocus = true): Promise<void> {
    const selection = cursor && { start: cursor, end: cursor };
    const request = this.connection.window.showDocument({
      uri: this.uris.uriOf(file),
      takeFocus,
      selection,
    });
    const { success } = await request.catch(() => ({ success: false }));
    if (!success) this.showMessage(MessageType.Info, `Open ${file}`);
  }

  /** Undefined for a document that is none of our business. */
  async locate(
    uri: string,
    readiness: Readiness = 'now',
    token?: CancellationToken,
  ): Promise<Located | undefined> {
    const target = this.#pathOfOurs(uri);
    if (target === undefined) return undefined;
    const workspace = await this.workspaces.workspaceFor(target);
    if (readiness !== 'now')
      await unlessCancelled(this.workspaces.indexed(workspace, readiness === 'soon'), token);
    const snapshot = workspace.indexedSnapshot();
    const document = snapshot.documentAt(target);
    return document && { workspace, snapshot, document };
  }

  async cursorAt(
    { textDocument, position }: TextDocumentPositionParams,
    readiness: Readiness = 'now',
    token?: CancellationToken,
  ): Promise<(Located & Cursor) | undefined> {
    const located = await this.locate(textDocument.uri, readiness, token);
    return located && { ...located, offset: offsetOf(located.document.file, position) };
  }

  /** Answers from what is known. Only where that will not do does it wait for the index, and answer again. */
  async answerAt<Answer>(
    params: TextDocumentPositionParams,
    token: CancellationToken,
    answer: (cursor: Cursor) => Answer,
    willDo: (early: Answer, cursor: Cursor, waited: Readiness) => boolean,
  ): Promise<[Located & Cursor, Answer] | []> {
    let found: [Located & Cursor, Answer] | undefined;
    for (const readiness of ['now', 'soon', 'indexed'] as const) {
      const cursor = await this.cursorAt(params, readiness, token);
      if (!cursor) return [];
      if (cursor.snapshot !== found?.[0].snapshot) found = [cursor, answer(cursor)];
      if (willDo(found[1], cursor, readiness)) break;
    }
    return found ?? [];
  }

  /** Has the client ask again for what depends on other files. */
  refreshOnceIndexed(request: ProtocolRequestType0<void, void, void, void>): void {
    this.events.on('indexed', () => void this.connection.sendRequest(request).catch(() => {}));
  }

  /** `undefined` closes it. */
  setBuffer(uri: string, text: string | undefined): void {
    const { uris, store } = this;
    const target = uris.pathOf(uri);
    if (target === undefined || !roleOf(path.dirname(target), path.basename(target))) return;
    if (text === undefined) uris.close(uri);
    else uris.open(uri, target);
    const { layoutRevision } = store;
    store.setBuffer(target, text);
    if (store.layoutRevision !== layoutRevision) this.workspaces.reindexAll();
    this.events.emit('buffer', target);
  }

  /** A stray README must not make us index and watch the repository around it. */
  #pathOfOurs(uri: string): string | undefined {
    const target = this.uris.pathOf(uri);
    if (target === undefined) return undefined;
    const folder = path.dirname(target);
    const role = roleOf(folder, path.basename(target));
    if (role !== 'markdown') return role && target;
    if (this.workspaces.ownerOf(target)) return target;
    // Listing the folders above would have every change in them, as in /tmp, outdate the index.
    const holdsSkill = (each: string): boolean => !!this.store.live.kindOf(childPath(each, SKILL_FILE_NAME));
    return [...foldersUpFrom(folder)].some(holdsSkill) ? target : undefined;
  }

  #followBuffers(): void {
    const { buffers, uris, store } = this;
    // The watcher sees these too, a moment later, unless the system has run out of watches.
    const recheck = ({ document }: { document: TextDocument }): void =>
      store.refresh([uris.pathOf(document.uri) ?? []].flat());
    buffers.onDidOpen(recheck);
    buffers.onDidSave(recheck);
    buffers.onDidChangeContent(({ document }) => this.setBuffer(document.uri, document.getText()));
    buffers.onDidClose(({ document }) => {
      const closed = uris.pathOf(document.uri);
      this.setBuffer(document.uri, undefined);
      // The same file may also be open through a link.
      const twin = buffers.all().find(({ uri }) => uri !== document.uri && uris.pathOf(uri) === closed);
      if (twin) this.setBuffer(twin.uri, twin.getText());
    });
    buffers.listen(this.connection);
  }
}

/** Waits, but answers a request as cancelled as soon as it is. */
export function unlessCancelled(
  work: Promise<unknown>,
  token: CancellationToken | undefined,
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.'));
    if (token?.isCancellationRequested) return cancel();
    token?.onCancellationRequested(cancel);
    work.then(resolve, reject);
  });
}
