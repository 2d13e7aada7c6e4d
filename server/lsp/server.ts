import {
  createConnection,
  DidChangeWorkspaceFoldersNotification,
  TextDocumentSyncKind,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { version } from '../../package.json';
import type { Ports } from '../app/ports.ts';
import { FEATURES } from './features/index.ts';
import { soundFrames } from './frames.ts';
import { Lifecycle } from './lifecycle.ts';
import { Session } from './session.ts';
import { noteMessage } from './slices.ts';

/** Serves one client on standard input and output, until it leaves. */
export function serve(ports: Ports): void {
  const lifecycle = new Lifecycle();
  const input = process.stdin.pipe(soundFrames());
  process.stdin.on('close', () => input.end());
  const connection = createConnection(input, process.stdout, { messageStrategy: lifecycle });
  lifecycle.answerOn(connection);
  const session = new Session(connection, ports);
  const { workspaces, uris } = session;
  const addFolder = (uri: string): void => {
    const folder = uris.addFolder(uri);
    if (folder !== undefined) void workspaces.addFolder(folder);
  };

  // A fault in background work is logged; the user's other files are still served.
  process.on('uncaughtException', (error) => connection.console.error(error.stack ?? String(error)));

  connection.onInitialize(
    ({ capabilities, clientInfo, initializationOptions, workspaceFolders, rootUri }) => {
      lifecycle.begin();
      session.capabilities = capabilities ?? {};
      session.options = initializationOptions ?? {};
      session.clientName = clientInfo?.name;
      const offered: ServerCapabilities[] = FEATURES.map((feature) => feature(session));
      connection.onInitialized(() => {
        for (const uri of workspaceFolders?.map((folder) => folder.uri) ?? (rootUri ? [rootUri] : []))
          addFolder(uri);
        // Registered late, so that it replaces the library's own handler.
        connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event }) => {
          for (const folder of event.removed.flatMap(({ uri }) => uris.addFolder(uri) ?? []))
            workspaces.removeFolder(folder);
          for (const { uri } of event.added) addFolder(uri);
          session.events.emit('indexed');
        });
      });
      const base: ServerCapabilities = {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      };
      const workspace = Object.assign({}, ...[base, ...offered].map((each) => each.workspace));
      return {
        capabilities: Object.assign(base, ...offered, { workspace }),
        serverInfo: { name: 'skillwright', version },
      };
    },
  );

  connection.listen();
  process.stdin.on('data', noteMessage);
}
