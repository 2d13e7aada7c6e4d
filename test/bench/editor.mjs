import { EventEmitter, on } from 'node:events';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import { COMMAND, startNode } from './measure.mjs';

const PROFILE = new URL('../fixtures/editor-profiles/vscode.json', import.meta.url);
const PATIENCE_MILLISECONDS = 60_000;

/** Spawns the server and opens one file with this text. Resolves at its first diagnostics. */
export async function openInServer(folder, file, text, env) {
  const { capabilities } = JSON.parse(fs.readFileSync(PROFILE, 'utf8'));
  const textDocument = { uri: pathToFileURL(file).href };
  const { child, started, usage } = startNode([COMMAND, 'lsp', '--stdio'], { cwd: folder, env });
  const connection = createMessageConnection(child.stdout, child.stdin);
  const events = new EventEmitter();
  const shown = new Map();
  connection.onNotification('textDocument/publishDiagnostics', (params) => {
    shown.set(params.uri, params.diagnostics);
    events.emit('published', params);
  });
  connection.onRequest(() => null);
  connection.onClose(() => connection.dispose());
  connection.listen();

  let version = 0;
  /** Sends a new version, and waits for its diagnostics. */
  async function sync(method, params) {
    const published = on(events, 'published', { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
    await connection.sendNotification(method, params);
    for await (const [each] of published)
      if (each.uri === textDocument.uri && each.version === version) return;
  }

  const workspaceFolders = [{ name: 'bench', uri: pathToFileURL(folder).href }];
  await connection.sendRequest('initialize', {
    processId: null,
    rootUri: null,
    capabilities,
    workspaceFolders,
  });
  await connection.sendNotification('initialized', {});
  await sync('textDocument/didOpen', {
    textDocument: { ...textDocument, languageId: 'markdown', version: ++version, text },
  });

  const change = (...contentChanges) =>
    sync('textDocument/didChange', { textDocument: { ...textDocument, version: ++version }, contentChanges });
  return {
    firstDiagnostics: performance.now() - started,
    started,
    pid: child.pid,
    /** The diagnostics that were last published, by URI. */
    shown,
    request: (method, params) => connection.sendRequest(method, { textDocument, ...params }),
    async execute(name, input) {
      const result = await connection.sendRequest('workspace/executeCommand', {
        command: `skillwright.${name}`,
        arguments: [{ uri: textDocument.uri, ...input }],
      });
      if (result.ok === false) throw new Error(result.error.message);
    },
    /** Replaces so many characters, by default none. */
    type: (start, typed, replaced = 0) =>
      change({ range: { start, end: { ...start, character: start.character + replaced } }, text: typed }),
    replaceAll: (whole) => change({ text: whole }),
    async close() {
      await connection.sendRequest('shutdown');
      await connection.sendNotification('exit');
      return usage;
    },
  };
}
