import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { startScriptedAgent, type AgentManner, type AgentStep } from '../support/scripted-agent.ts';
import { createWorld } from '../support/world.ts';
import { openSession } from './session.ts';

async function setUp(script: AgentStep[] = [], manner?: AgentManner) {
  const world = createWorld();
  const agent = await startScriptedAgent(world, script, manner);
  return { world, agent, ...(await openSession(world, agent.engine)) };
}

test('every prompt begins with our header, and only the first carries the instructions', async () => {
  const { agent, send, events } = await setUp(['One.', 'Two.']);
  expect(await send('/init')).toEqual({ ok: true });
  await send('$review');
  expect(agent.prompts.map(({ text }) => text)).toEqual([
    expect.stringMatching(/^\[Sent with skillwright\]\n\n.+\n\nINSTRUCTIONS\n\n\/init$/),
    '[Sent with skillwright]\n\n$review',
  ]);
  expect(events).toEqual([
    ['text', 'One.'],
    ['text', 'Two.'],
  ]);
});

test('the instructions come again after a refused prompt, which the agent forgets', async () => {
  const { agent, send } = await setUp([async () => 'refusal', 'Two.', async () => 'refusal']);
  for (const prompt of ['1', '2', '3', '4']) await send(prompt);
  expect(agent.prompts.map(({ text }) => text.includes('INSTRUCTIONS'))).toEqual([true, true, false, false]);
});

test('a new message starts a new paragraph', async () => {
  const chunks = [
    ['a', 'One'],
    ['a', ' more.'],
    ['b', 'Two.'],
  ];
  const { send, events } = await setUp([
    async ({ update }) => {
      for (const [messageId, text] of chunks)
        await update({ sessionUpdate: 'agent_message_chunk', messageId, content: { type: 'text', text } });
    },
  ]);
  await send('Go');
  expect(events.map(([, text]) => text).join('')).toBe('One more.\n\nTwo.');
});

test('a tool call that comes in pieces is told once, with its whole input', async () => {
  const { world, send, events } = await setUp([
    async ({ update }) => {
      const toolCallId = 'a';
      await update({
        sessionUpdate: 'tool_call',
        toolCallId,
        title: 'read',
        kind: 'read',
        status: 'pending',
      });
      const known = { toolCallId, rawInput: { file: 'a.ts' }, locations: [{ path: 'a.ts' }] };
      await update({ sessionUpdate: 'tool_call_update', status: 'in_progress', ...known });
      await update({ sessionUpdate: 'tool_call_update', status: 'in_progress', toolCallId, kind: null });
      await update({ sessionUpdate: 'tool_call_update', status: 'failed', toolCallId, rawOutput: 'Gone.' });
      await update({ sessionUpdate: 'usage_update', used: 5, size: 100 });
    },
  ]);
  await send('Go');
  expect(events).toEqual([
    [
      'started',
      { id: 'a', name: 'Read', title: 'read', input: { file: 'a.ts' }, paths: [world.pathOf('a.ts')] },
    ],
    ['ended', 'a', { text: 'Gone.', isError: true }],
    ['usage', { usedTokens: 5, contextTokens: 100 }],
  ]);
});

test('a permission is given or refused once, never for always', async () => {
  const answers: string[] = [];
  const { send } = await setUp([
    async ({ ask }) => {
      const shell = (command: unknown) => ({
        toolCallId: `${command}`,
        kind: 'execute' as const,
        rawInput: { command },
      });
      answers.push(await ask(shell('ls')), await ask(shell(['bash', '-lc', 'ls'])), await ask(shell('rm x')));
      answers.push(await ask(shell('ls'), ['allow_always', 'reject_always']));
      answers.push(await ask({ toolCallId: 'described', kind: 'execute', title: 'ls' }));
    },
  ]);
  await send('Go', { permit: async ({ name, command }) => name === 'Bash' && command === 'ls' });
  expect(answers).toEqual(['allow_once', 'allow_once', 'reject_once', 'cancelled', 'reject_once']);
});

test('our own tools need no permission, and no other tool can pass for one', async () => {
  const answers: string[] = [];
  const { send, events } = await setUp([
    async ({ ask }) => {
      answers.push(await ask({ toolCallId: 'a', title: 'mcp__skillwright__Skill' }));
      answers.push(await ask({ toolCallId: 'b', title: 'skillwright_Skill', kind: 'execute' }));
      answers.push(await ask({ toolCallId: 'c', title: 'Read' }));
    },
  ]);
  await send('Go');
  expect(answers).toEqual(['allow_once', 'reject_once', 'reject_once']);
  expect(events.filter(([kind]) => kind === 'permit')).toMatchObject([
    ['permit', { name: 'Bash' }],
    ['permit', { name: 'Read (other)' }],
  ]);
});

test('our tools reach the running turn through a socket that only the user can open', async () => {
  const { agent, session, send, events } = await setUp([
    async ({ say, callTool }) => say((await callTool('Skill', { name: 'a' })).text),
  ]);
  await send('Go');
  expect(events).toEqual([['text', 'Skill got {"name":"a"}']]);

  const { command, args } = agent.mcpServers[0]!;
  const folder = path.dirname(args.at(-1)!);
  expect(fs.statSync(folder).mode & 0o777).toBe(0o700);
  const late = new Client({ name: 'late', version: '1' });
  await late.connect(new StdioClientTransport({ command, args }));
  expect((await late.listTools()).tools.map(({ name }) => name)).toEqual(['Skill', 'ListSkills', 'Read']);
  expect(await late.callTool({ name: 'Skill', arguments: { name: 'a' } })).toMatchObject({ isError: true });
  await session.close();
  expect(fs.existsSync(folder)).toBe(false);
});

test('a model and an effort hold for their turn only, also across a resume', async () => {
  const { world, agent, session, send } = await setUp();
  const policy = { model: 'thinker', effort: 'high' };
  await send('1', { policy });
  await send('2');
  await send('3', { policy });
  await session.close();
  await (await openSession(world, agent.engine, { resume: session.id })).send('4');
  expect(agent.prompts.map(({ model, effort }) => [model, effort])).toEqual([
    ['p/thinker', 'high'],
    ['p/plain', undefined],
    ['p/thinker', 'high'],
    ['p/plain', undefined],
  ]);
});

test('an effort does not stay with the model that it was chosen for', async () => {
  const { agent, send } = await setUp();
  await send('1', { policy: { model: 'thinker', effort: 'high' } });
  await send('2', { policy: { model: 'thinker' } });
  expect(agent.prompts.map(({ effort }) => effort)).toEqual(['high', 'low']);
});

test.each([
  [{ model: 'opus' }, 'has no model `opus`. It offers p/plain, p/thinker.'],
  [{ effort: 'high' }, 'has no effort `high`. It offers no choice of effort for this model.'],
  [{ model: 'p/thinker', effort: 'max' }, 'has no effort `max`. It offers low, high.'],
])('%j fails the turn before anything is sent', async (policy, message) => {
  const { agent, send } = await setUp();
  expect(await send('Go', { policy })).toEqual({
    ok: false,
    error: { code: 'unsupported-policy', message: expect.stringContaining(message) },
  });
  expect(agent.prompts).toEqual([]);
});

test('Stop cancels the prompt and a question that waits, and the session goes on', async () => {
  const stop = new AbortController();
  let answer = '';
  const { agent, send, events } = await setUp([
    async ({ ask, cancelled }) => {
      [answer] = await Promise.all([ask({ toolCallId: 'a' }), cancelled]);
      return 'cancelled';
    },
  ]);
  const permit = async () => (stop.abort(), true);
  expect(await send('Go', { signal: stop.signal, permit })).toEqual({ ok: true });
  expect(answer).toBe('cancelled');
  await send('Again');
  expect([events.at(-1), agent.pids().length]).toEqual([['text', 'Done.'], 1]);
});

test('a resumed session is not told again, and its replayed history is no reply', async () => {
  const { world, agent, session, send } = await setUp();
  await send('First');
  await session.close();
  const resumed = await openSession(world, agent.engine, { resume: session.id });
  await resumed.send('Second');
  expect([resumed.session.knowsHistory, resumed.events]).toEqual([true, [['text', 'Done.']]]);
  expect(agent.prompts[1]).toMatchObject({
    sessionId: 'session-1',
    text: '[Sent with skillwright]\n\nSecond',
  });
});

test.each(['forgotten', 'empty'])('a session that is %s begins anew', async (kind) => {
  const { world, agent, session } = await setUp();
  await session.close();
  if (kind === 'forgotten') agent.sessions.clear();
  const resumed = await openSession(world, agent.engine, { resume: session.id });
  await resumed.send('Go');
  expect(resumed.session.knowsHistory).toBe(false);
  expect(agent.prompts[0]!.text).toContain('INSTRUCTIONS');
});

test('/compact goes only to an agent that lists it', async () => {
  const request = { messages: [], focus: 'the plan', signal: new AbortController().signal };
  expect(await (await setUp()).session.compact(request)).toMatchObject({ error: { code: 'unsupported' } });
  const { agent, session } = await setUp([], { commands: ['compact'] });
  expect(await session.compact(request)).toEqual({ ok: true });
  expect(agent.prompts).toMatchObject([{ text: '/compact the plan' }]);
});

test('a reply that is cut off or missing is said to be', async () => {
  const { send } = await setUp([async () => 'max_tokens', async () => {}]);
  expect(await send('Go')).toEqual({ ok: true, notice: expect.stringContaining('cut off') });
  expect(await send('Go')).toEqual({ ok: true, notice: expect.stringContaining('without a reply') });
});
