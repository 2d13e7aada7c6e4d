// Runs the built command on the example workspace, so that V8's code cache holds what start-up needs.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const WARM_UP_COMMANDS = [
  ['check'],
  ['check', '--format', 'json'],
  ['list'],
  ['prepare', '$triage $house-style now'],
  ['run', '/new'],
  ['run', '--resume', '--', '/clear'],
];

/** The cache holds only code that has run, and much of it runs only where there is something to report. */
const FAULTY_SKILL = [
  '---\nname: faulty\ndescription: Use when warming up.\n---\n',
  '# Steps\n',
  '- Read `references/gone.md` and [this](gone.md#top), then use the `release-note` skill.',
  '- It costs $0.75 for ${selection}.\n',
  '```md\n```sh\nls\n```\n```\n',
].join('\n');

function lspSession(file) {
  const textDocument = { uri: pathToFileURL(file).href };
  const position = { line: 1, character: 0 };
  const messages = [
    { id: 1, method: 'initialize', params: { capabilities: {}, rootUri: null } },
    { method: 'initialized', params: {} },
    {
      method: 'textDocument/didOpen',
      params: { textDocument: { ...textDocument, version: 1, text: fs.readFileSync(file, 'utf8') } },
    },
    { id: 2, method: 'textDocument/completion', params: { textDocument, position } },
    { id: 3, method: 'textDocument/hover', params: { textDocument, position } },
  ].map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }));
  return messages.map((body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`).join('');
}

function mcpSession() {
  const hello = {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: 'build', version: '1' },
  };
  return [
    { id: 1, method: 'initialize', params: hello },
    { id: 2, method: 'tools/list' },
    { id: 3, method: 'tools/call', params: { name: 'Skill', arguments: { name: 'house-style' } } },
  ]
    .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
    .join('');
}

export async function fillCodeCache(command, example) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-build-'));
  const project = path.join(scratch, 'example');
  fs.cpSync(example, project, { recursive: true });
  fs.mkdirSync(path.join(project, 'faulty'));
  fs.writeFileSync(path.join(project, 'faulty/SKILL.md'), FAULTY_SKILL);
  const options = {
    cwd: project,
    env: { HOME: scratch, USERPROFILE: scratch, SKILLWRIGHT_BUILD_CODE_CACHE: '1' },
  };
  for (const args of WARM_UP_COMMANDS) spawnSync(process.execPath, [command, ...args], options);

  const sessions = {
    mcp: mcpSession(),
    lsp: lspSession(path.join(project, '.agents/skills/release-notes/SKILL.md')),
  };
  for (const [name, session] of Object.entries(sessions)) {
    const server = spawn(process.execPath, [command, name], { ...options, timeout: 20_000 });
    server.stdin.write(session);
    server.stdout.on('data', (data) => data.includes('"id":3') && server.stdin.end());
    await once(server, 'exit');
  }
  fs.rmSync(scratch, { recursive: true });
}
