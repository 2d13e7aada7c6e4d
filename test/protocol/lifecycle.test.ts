import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import { COMMAND, createWorld, skill } from '../support/world.ts';

function startServer() {
  const world = createWorld();
  const server = spawn(process.execPath, [COMMAND, 'lsp'], { cwd: world.project, env: world.env });
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.listen();
  onTestFinished(() => {
    connection.dispose();
    server.kill('SIGKILL');
  });
  const initialize = () => connection.sendRequest('initialize', { capabilities: {}, rootUri: null });
  return { world, connection, initialize, exited: once(server, 'exit') };
}

test('requests are served only between initialize and shutdown', async () => {
  const { world, connection, initialize, exited } = startServer();
  const textDocument = { uri: world.uriOf('a/SKILL.md'), version: 1, text: skill('a') };
  const outline = () => connection.sendRequest('textDocument/documentSymbol', { textDocument });

  await connection.sendNotification('textDocument/didOpen', { textDocument });
  await expect(outline()).rejects.toMatchObject({ code: -32002 });
  await initialize();
  await expect(initialize()).rejects.toMatchObject({ code: -32600 });
  // The early notification was dropped.
  expect(await outline()).toBeNull();
  await connection.sendNotification('textDocument/didOpen', { textDocument });
  expect(await outline()).not.toBeNull();

  expect(await connection.sendRequest('shutdown')).toBeNull();
  await expect(outline()).rejects.toMatchObject({ code: -32600 });
  await connection.sendNotification('exit');
  expect(await exited).toEqual([0, null]);
});

test('exit without shutdown is status 1', async () => {
  const { connection, exited } = startServer();
  await connection.sendNotification('exit');
  expect(await exited).toEqual([1, null]);
});
