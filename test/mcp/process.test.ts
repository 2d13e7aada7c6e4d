import { spawn } from 'node:child_process';
import { once } from 'node:events';
import readline from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND, createWorld, skillsIn } from '../support/world.ts';

test('no malformed message ends the server, and a closed input does', async () => {
  const world = createWorld(skillsIn('.agents/skills', { guide: 'GUIDE' }));
  const child = spawn(process.execPath, [COMMAND, '--no-bundled', 'mcp', world.project], {
    cwd: world.home,
    env: world.env,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  onTestFinished(() => void child.kill());
  const answers = new Map();
  readline
    .createInterface(child.stdout)
    .on('line', (line) => answers.set(JSON.parse(line).id, JSON.parse(line)));
  const request = (id: string, method: unknown, params?: unknown) =>
    JSON.stringify({ jsonrpc: '2.0', id, method, params });
  const hello = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  };
  const wrong = [
    'tools/call',
    'prompts/get',
    'resources/read',
    'skills/get',
    'resources/directory/read',
    'nothing',
  ];
  const lines = [
    'not JSON',
    request('hello', 'initialize', hello),
    '',
    '{',
    'null',
    '[]',
    '[1]',
    '{"jsonrpc":"2.0","id":9,"result":{}}',
    '['.repeat(100_000),
    request('x', 5),
    Buffer.from([0xff, 0xfe, 0]),
    Buffer.alloc(70 * 2 ** 20, 'x'),
    ...wrong.map((method) => request(method, method, { name: 1, uri: [] })),
    request('huge', 'tools/call', {
      name: 'Skill',
      arguments: { name: 'guide', arguments: 'x'.repeat(11 * 2 ** 20) },
    }),
    `${request('last', 'tools/call', { name: 'Skill', arguments: { name: 'guide' } })}\r`,
  ];
  for (const line of lines) for (const part of [line, '\n']) child.stdin.write(part);

  await expect.poll(() => [...wrong, 'huge', 'last'].filter((id) => !answers.has(id))).toEqual([]);
  expect(answers.get('last').result.content[0].text).toContain('GUIDE');
  expect(answers.get('huge').result.content[0].text).toContain('8 MiB');
  expect(wrong.map((id) => answers.get(id).error.code)).toEqual([
    -32602, -32602, -32602, -32602, -32602, -32601,
  ]);
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('wrong settings or a missing folder stop it at the start', async () => {
  const world = createWorld({ '.skillwright/config.json': '{"roots": 1}' });
  expect(await world.run(['mcp'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('roots'),
  });
  expect(await world.run(['mcp', 'gone'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('gone'),
  });
});

test('it ends when its client no longer reads', async () => {
  const world = createWorld();
  const child = spawn(process.execPath, [COMMAND, 'mcp'], { cwd: world.project, env: world.env });
  onTestFinished(() => void child.kill());
  child.stdout.destroy();
  child.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  expect(await once(child, 'exit')).toEqual([0, null]);
});
