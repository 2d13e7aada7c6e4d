import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import type { Diagnostic, Position, WorkspaceEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { REPOSITORY, type World } from './world.ts';

export const PROFILES = ['neovim', 'eglot', 'helix', 'vscode'] as const;
export type Profile = (typeof PROFILES)[number];

/** Marks the cursor in a text. `$0` is skill syntax. */
export const CURSOR = '‸';

/** The built server on stdio, with a client that says of itself what one real editor did. */
export async function startEditor(
  world: Pick<World, 'home' | 'env' | 'pathOf' | 'uriOf' | 'read'>,
  {
    profile = 'neovim' as Profile,
    folders = ['.'],
    bundled = false,
    initializationOptions = {},
    atEnd = (stop: () => void) => onTestFinished(stop),
  } = {},
) {
  const server = spawn(
    process.execPath,
    [world.command, 'lsp', '--stdio', ...(bundled ? [] : ['--no-bundled'])],
    {
      cwd: world.home,
      env: world.env,
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  );
  const connection = createMessageConnection(server.stdout, server.stdin);
  // Disposing fails the open requests at once, where they would wait for the test's timeout.
  connection.onClose(() => connection.dispose());
  atEnd(() => {
    connection.dispose();
    server.kill('SIGKILL');
  });

  const published: { path: string; diagnostics: Diagnostic[] }[] = [];
  const messages: string[] = [];
  const buffers = new Map<string, TextDocument>();
  const cursors = new Map<string, Position>();
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => {
    published.push({ path: fileURLToPath(uri), diagnostics });
  });
  connection.onNotification('window/showMessage', ({ message }) => void messages.push(message));
  connection.onNotification('window/logMessage', ({ message }) => console.error(message));
  connection.listen();

  const request = <Result = never>(method: string, params: object) =>
    connection.sendRequest<Result>(method, params);
  const recorded = path.join(REPOSITORY, `test/fixtures/editor-profiles/${profile}.json`);
  const { capabilities, clientInfo } = JSON.parse(fs.readFileSync(recorded, 'utf8'));
  const workspaceFolders =
    folders.length > 0 ? folders.map((name) => ({ name, uri: world.uriOf(name) })) : null;
  const initialized = await request('initialize', {
    processId: null,
    rootUri: null,
    clientInfo,
    capabilities,
    initializationOptions,
    workspaceFolders,
  });
  await connection.sendNotification('initialized', {});

  /** Opens the buffer, or replaces its text. By default, with what is on disk. */
  function type(name: string, marked = world.read(name).replace(/^\uFEFF/, '')) {
    const uri = world.uriOf(name);
    const text = marked.replace(CURSOR, '');
    const version = (buffers.get(world.pathOf(name))?.version ?? 0) + 1;
    const buffer = TextDocument.create(uri, 'markdown', version, text);
    buffers.set(world.pathOf(name), buffer);
    cursors.set(name, buffer.positionAt(Math.max(marked.indexOf(CURSOR), 0)));
    return version === 1
      ? connection.sendNotification('textDocument/didOpen', {
          textDocument: { uri, languageId: 'markdown', version, text },
        })
      : connection.sendNotification('textDocument/didChange', {
          textDocument: { uri, version },
          contentChanges: [{ text }],
        });
  }

  const textOf = (name: string) => buffers.get(world.pathOf(name))?.getText() ?? world.read(name);
  const at = (name: string) => ({ textDocument: { uri: world.uriOf(name) }, position: cursors.get(name)! });
  const diagnostics = (name: string) =>
    published.findLast((each) => each.path === world.pathOf(name))?.diagnostics;

  return {
    server,
    connection,
    initialized,
    buffers,
    published,
    messages,
    request,
    type,
    textOf,
    at,
    diagnostics,
    /** The rule of each finding last published; undefined before the first. Poll it. */
    rules: (name: string) => diagnostics(name)?.map(({ code }) => code),
    close(name: string) {
      buffers.delete(world.pathOf(name));
      return connection.sendNotification('textDocument/didClose', {
        textDocument: { uri: world.uriOf(name) },
      });
    },
    execute: (command: string, input: object = {}) =>
      request('workspace/executeCommand', { command: `skillwright.${command}`, arguments: [input] }),
    actions(name: string) {
      const { textDocument, position } = at(name);
      const range = { start: position, end: position };
      return request('textDocument/codeAction', { textDocument, range, context: { diagnostics: [] } });
    },
    /** Makes the text edits of a workspace edit in buffers. */
    async applyTextEdits({ changes = {}, documentChanges = [] }: WorkspaceEdit) {
      const versioned = documentChanges.flatMap((each) =>
        'edits' in each ? [[each.textDocument.uri, each.edits]] : [],
      );
      for (const [uri, edits] of [...Object.entries(changes), ...versioned]) {
        const name = fileURLToPath(uri);
        await type(name, TextDocument.applyEdits(TextDocument.create(uri, '', 0, textOf(name)), edits));
      }
    },
  };
}
