// The command as it was built here, on Node.js for Windows under Wine.
import { Client } from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-jsonrpc/node';
import { startScriptedAgent } from '../support/scripted-agent.ts';
import { crlf, fileOf, ROOT } from '../support/skill-files.ts';
import { createWorld, skill, skillsIn } from '../support/world.ts';
import { createWindowsWorld, NODE, onDriveZ } from './wine.ts';

const SETTINGS = '~/.config/skillwright/config.json';
const TREE = {
  [fileOf('a')]: crlf(skill('a', 'Follow !$b, [this](../b/notes/b.md) and [that](gone.md).')),
  [fileOf('b')]: crlf(skill('b', 'Be brief.')),
  [`${ROOT}/b/notes/b.md`]: '# Notes\r\n',
  '.gitignore': 'build/\r\n',
  'build/c/SKILL.md': 'Ignored by Git.',
  '.skillwright/config.json': '{"ignore": ["old/**"]}',
  'old/c/SKILL.md': 'Ignored by the settings.',
};

test('check finds the same in a folder and in a file that is named in another case', async () => {
  const { run } = createWindowsWorld(TREE);
  for (const target of ['.', '.AGENTS\\skills\\a\\skill.md']) {
    const { diagnostics } = JSON.parse(await run('check', '--format=json', target));
    expect(diagnostics).toMatchObject([{ path: fileOf('a'), rule: 'broken-link', line: 6 }]);
  }
});

test('SARIF names a file on another drive by its whole URI', async () => {
  const elsewhere = createWorld(skillsIn('skills', { far: '!$gone' }));
  const output = await createWindowsWorld({}).run('check', '--format=sarif', onDriveZ(elsewhere.project));
  const { uri } = JSON.parse(output).runs[0].results[0].locations[0].physicalLocation.artifactLocation;
  expect(uri).toBe(`file:///Z:${elsewhere.pathOf('skills/far/SKILL.md')}`);
});

test('prepare attaches a skill, and a change to the state is saved', async () => {
  const { run } = createWindowsWorld(TREE);
  expect(await run('prepare', '$a')).toContain('Be brief.');
  await run('disable', 'b');
  expect(await run('prepare', '$a')).toMatch(/^error: .*disabled/);
});

test("the server renames under VS Code's spelling of a drive, and follows the disk", async () => {
  const world = createWindowsWorld(TREE);
  const socket = await world.start(['lsp']);
  const connection = createMessageConnection(
    new StreamMessageReader(socket),
    new StreamMessageWriter(socket),
  );
  const rules = new Map<string, string[]>();
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => {
    rules.set(
      uri,
      diagnostics.map(({ code }) => code),
    );
  });
  connection.listen();
  const uriOf = (name: string) => `file:///${world.drive[0]!.toLowerCase()}%3A/My%20Pr%C3%B8ject/${name}`;
  const capabilities = { workspace: { workspaceEdit: { resourceOperations: ['rename'] } } };
  await connection.sendRequest('initialize', { capabilities, rootUri: uriOf('') });
  await connection.sendNotification('initialized', {});

  const textDocument = { uri: uriOf(fileOf('b')), version: 1, text: crlf(skill('b', '!$late')) };
  await connection.sendNotification('textDocument/didOpen', { textDocument });
  const params = { textDocument, position: { line: 1, character: 6 }, newName: 'brief' };
  expect(await connection.sendRequest('textDocument/rename', params)).toMatchObject({
    documentChanges: [
      { textDocument: { uri: textDocument.uri, version: 1 } },
      {
        textDocument: { uri: uriOf(fileOf('a')) },
        edits: [{ newText: 'brief' }, { newText: '../brief/notes/b.md' }],
      },
      { oldUri: uriOf(`${ROOT}/b`), newUri: uriOf(`${ROOT}/brief`) },
    ],
  });

  await expect.poll(() => rules.get(textDocument.uri)).toEqual(['attachment-missing']);
  world.write(skillsIn(ROOT, { late: 'Here.' }));
  await expect.poll(() => rules.get(textDocument.uri)).toEqual([]);
});

test('an agent that npm installed answers, and not its namesake in the project', async () => {
  const world = createWindowsWorld(TREE);
  const agent = await startScriptedAgent(world, ['All is well.']);
  const [, relay, port, pidFile] = agent.engine.command;
  world.write({
    [SETTINGS]: JSON.stringify({ engine: { type: 'acp', command: ['agent', port, onDriveZ(pidFile!)] } }),
    '~/bin/agent': '#!/bin/sh\n',
    '~/bin/agent.cmd': `@"${onDriveZ(NODE)}" "${onDriveZ(relay!)}" %*\r\n`,
    'agent.cmd': '@echo ran > planted\r\n',
  });
  expect(await world.run('doctor')).toContain(`${world.drive}\\home\\bin\\agent.cmd`);
  expect(await world.run('run', '$a')).toContain('All is well.');
  expect(agent.prompts[0]!.text).toContain('Be brief.');
  expect(world.exists('planted')).toBe(false);
});

test("a project's own bash.exe is not run", async () => {
  const world = createWindowsWorld({
    '~/.agents/skills/now/SKILL.md': skill('now', '!`date`', 'allowed-tools: Bash(date)'),
  });
  fs.symlinkSync(NODE, world.pathOf('bash.exe'));
  expect(await world.run('prepare', '$now')).toContain('bash was not found');
});

test('a deny rule may name a drive, with backslashes and in any case', async () => {
  const world = createWindowsWorld(TREE);
  const rule = `Read(${world.drive}\\my prøject\\.agents\\skills\\b\\notes)`;
  world.write({ [SETTINGS]: JSON.stringify({ deny: [rule] }) });
  const socket = await world.start(['mcp']);
  const client = new Client({ name: 'test', version: '1' });
  // The server's transport frames messages in the same way, and takes any streams.
  await client.connect(new StdioServerTransport(socket, socket));
  const read = async (file: string) =>
    JSON.stringify(
      await client.callTool({ name: 'Read', arguments: { path: `skill://local-agents/b/${file}` } }),
    );
  expect(await read('SKILL.md')).toContain('Be brief.');
  expect(await read('notes/b.md')).toContain('deny rule');
});
