import { EventEmitter } from 'node:events';
import path from 'node:path';
import {
  MessageType,
  ShowMessageNotification,
  TextDocuments,
  type ClientCapabilities,
  type Connection,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { FileStore } from '../app/file-store.ts';
import type { Ports } from '../app/ports.ts';
import { offsetOf } from '../app/positions.ts';
import type { Workspace } from '../app/workspace.ts';
import { skillAround, type Document } from '../catalog/documents.ts';
import { roleOf } from '../catalog/file-roles.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import type { Cursor } from '../ide/cursor.ts';
import { Uris } from './uris.ts';
import { Workspaces } from './workspaces.ts';

export interface Located {
  readonly workspace: Workspace;
  readonly snapshot: Snapshot;
  readonly document: Document;
}

/** `now` answers from what is known; `indexed` waits until the workspace has been read. */
export type Readiness = 'now' | 'indexed';

interface SessionEvents {
  /** A buffer was opened, changed or closed. */
  buffer: [path: string];
  /** A workspace has caught up with the disk, or has been removed. */
  indexed: [workspace?: Workspace];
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
  capabilities: ClientCapabilities = {};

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
    this.#followBuffers();
  }

  /** A notification. The library's `showErrorMessage` sends a request, which Helix refuses and Neovim blocks on. */
  showMessage(type: MessageType, message: string): void {
    void this.connection.sendNotification(ShowMessageNotification.type, { type, message });
  }

  /** Undefined for a document that is none of our business. */
  async locate(uri: string, readiness: Readiness = 'now'): Promise<Located | undefined> {
    const target = this.#pathOfOurs(uri);
    if (target === undefined) return undefined;
    const workspace = await this.workspaces.workspaceFor(target);
    if (readiness === 'indexed') await this.workspaces.indexed(workspace);
    const snapshot = workspace.indexedSnapshot();
    const document = snapshot.documentAt(target);
    return document && { workspace, snapshot, document };
  }

  async cursorAt(
    { textDocument, position }: TextDocumentPositionParams,
    readiness: Readiness = 'now',
  ): Promise<(Located & Cursor) | undefined> {
    const located = await this.locate(textDocument.uri, readiness);
    return located && { ...located, offset: offsetOf(located.document.file, position) };
  }

  /** A stray README must not make us index and watch the repository around it. */
  #pathOfOurs(uri: string): string | undefined {
    const target = this.uris.pathOf(uri);
    if (target === undefined) return undefined;
    const folder = path.dirname(target);
    const role = roleOf(folder, path.basename(target));
    if (role !== 'markdown') return role && target;
    return this.workspaces.ownerOf(target) || skillAround(this.store.live, folder) ? target : undefined;
  }

  #followBuffers(): void {
    const { buffers, uris, store } = this;
    const update = (uri: string, text: string | undefined): void => {
      const target = uris.pathOf(uri);
      if (target === undefined || !roleOf(path.dirname(target), path.basename(target))) return;
      if (text === undefined) uris.close(uri);
      else uris.open(uri, target);
      const { layoutRevision } = store;
      store.setBuffer(target, text);
      if (store.layoutRevision !== layoutRevision) this.workspaces.reindexAll();
      this.events.emit('buffer', target);
    };
    // The watcher sees these too, a moment later, unless the system has run out of watches.
    const recheck = ({ document }: { document: TextDocument }): void =>
      store.refresh([uris.pathOf(document.uri) ?? []].flat());
    buffers.onDidOpen(recheck);
    buffers.onDidSave(recheck);
    buffers.onDidChangeContent(({ document }) => update(document.uri, document.getText()));
    buffers.onDidClose(({ document }) => update(document.uri, undefined));
    buffers.listen(this.connection);
  }
}
