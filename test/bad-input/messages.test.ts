import { expect, test } from 'vitest';
import { startEditor } from '../support/editor.ts';
import { createWorld, skillsIn } from '../support/world.ts';

const RUBBISH = ['not JSON', '{', 'null', '7', '[]', '[null]', '{}', '{"id":99,"result":1}', '{"method":3}'];

/** An agent that writes `noise` ahead of each answer, and answers a method with `results[method]`. */
function agentScript(noise: string[], results: object) {
  return `
    const results = ${JSON.stringify(results)};
    const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
    require('node:readline').createInterface(process.stdin).on('line', (line) => {
      const { id, method } = JSON.parse(line);
      if (id === undefined || method === undefined) return;
      for (const each of ${JSON.stringify(noise)}) console.log(each);
      const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'REPLY' } };
      if (method === 'session/prompt') send({ method: 'session/update', params: { sessionId: 's', update } });
      send({ id, result: results[method] });
    });`;
}

const SOUND = {
  initialize: { protocolVersion: 1 },
  'session/new': { sessionId: 's' },
  'session/prompt': { stopReason: 'end_turn' },
};

const HELLO = ['run', 'Hello'];

function worldWith(noise: string[], results = {}) {
  const world = createWorld({ '~/agent.cjs': agentScript(noise, { ...SOUND, ...results }) });
  const engine = { type: 'acp', command: [process.execPath, world.pathOf('~/agent.cjs')] };
  world.write({ '~/.config/skillwright/config.json': JSON.stringify({ engine }) });
  return world;
}

const message = (method: string, params: unknown, id?: number) =>
  JSON.stringify({ jsonrpc: '2.0', id, method, params });

test("an agent's malformed messages are passed over", async () => {
  const kinds = ['agent_message_chunk', 'tool_call', 'tool_call_update', 'config_option_update', 'new'];
  const noise = [
    ...RUBBISH,
    ...[null, ...kinds.map((sessionUpdate) => ({ sessionUpdate, content: 3 }))].map((update) =>
      message('session/update', { sessionId: 's', update }),
    ),
    message('session/request_permission', { options: 3 }, 50),
    message('no/such', {}, 51),
  ];
  expect(await worldWith(noise).run(HELLO)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('REPLY'),
  });
});

test.each([
  [{ initialize: 3 }, 'named no version'],
  [{ 'session/new': null }, 'started no session'],
  [{ 'session/new': { sessionId: {} } }, 'started no session'],
])('an answer that lacks what it is for ends in a message: %j', async (results, cause) => {
  expect(await worldWith([], results).run(HELLO)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
});

test('parts of an answer that have the wrong shape are left out, also of the log', async () => {
  const select = { type: 'select', id: 'm', category: 'model', currentValue: 'a', options: [null, 3] };
  const world = worldWith([], {
    'session/new': { sessionId: 's', configOptions: [null, 3, select], modes: 3, models: {} },
    'session/prompt': { stopReason: 'constructor', usage: { inputTokens: 'much', outputTokens: null } },
  });
  const first = await world.run(HELLO);
  expect(first).toMatchObject({ status: 0, stdout: 'REPLY\n' });
  const [, id] = /^Conversation (\S+)\n$/.exec(first.stderr);
  expect(await world.run([...HELLO, '--resume', id])).toMatchObject({ status: 0, stdout: 'REPLY\n' });
});

test('the language server outlives broken frames and notifications of the wrong shape', async () => {
  const world = createWorld(skillsIn('.agents/skills', { a: '!$gone' }));
  const editor = await startEditor(world);
  const file = '.agents/skills/a/SKILL.md';
  const textDocument = { uri: world.uriOf(file) };
  editor.connection.onNotification('window/logMessage', () => {});
  const methods = ['didOpen', 'didChange', 'didSave', 'didClose'].map((name) => `textDocument/${name}`);
  methods.push(
    ...['Configuration', 'WatchedFiles', 'WorkspaceFolders'].map((name) => `workspace/didChange${name}`),
  );
  for (const method of methods)
    for (const params of [{}, { textDocument: { uri: 3 } }, { textDocument, contentChanges: [{ range: 1 }] }])
      await editor.connection.sendNotification(method, params);
  for (const header of ['Content-Type: x', 'Content-Length: many', 'no colon', 'Content-Length: 3'])
    editor.server.stdin.write(`${header}\r\n\r\n{"method":"é"}`);
  await editor.type(file, world.read(file).replace('!$gone', '[a](gone.md)'));
  await expect.poll(() => editor.rules(file)).toEqual(['broken-link']);
});
