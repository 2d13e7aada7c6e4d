import { RequestError } from '@agentclientprotocol/sdk';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { isRunning, NEVER, startScriptedAgent } from '../support/scripted-agent.ts';
import { createWorld } from '../support/world.ts';
import { openSession, tryOpen } from './session.ts';

const failed = (message: string | RegExp) => ({
  ok: false,
  error: {
    code: 'engine-failed',
    message: typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message),
  },
});

test('a program that is missing, or is no program', async () => {
  const world = createWorld({ 'plain.txt': '' });
  const open = (program: string, folder = world.project) =>
    tryOpen(world, { type: 'acp', command: [program] }, { folder });
  expect(await open('no-such-agent')).toEqual(failed('`no-such-agent` cannot be started: it was not found.'));
  expect(await open(world.pathOf('plain.txt'))).toEqual(failed('it is not an executable file.'));
  expect(await open(process.execPath, world.pathOf('gone'))).toEqual(failed('gone is gone.'));
});

test('a program that exits at once is quoted, without any key', async () => {
  vi.stubEnv('SOME_API_KEY', 'sk-0123456789');
  const code =
    'console.log("usage"); console.error("\\x1b[31mbad key " + process.env.SOME_API_KEY); process.exit(3)';
  const opened = await tryOpen(createWorld(), { type: 'acp', command: [process.execPath, '-e', code] });
  vi.unstubAllEnvs();
  expect(opened).toEqual(
    failed(/exited with status 3 before it had answered. It last wrote:\nbad key \$SOME_API_KEY$/),
  );
});

test('an agent that needs a login says how, and is ended', async () => {
  const world = createWorld();
  const agent = await startScriptedAgent(world, [], {
    faults: { 'session/new': RequestError.authRequired() },
  });
  expect(await tryOpen(world, agent.engine)).toEqual(failed(/needs a login.*Run `scripted login`/));
  expect(agent.pids().map(isRunning)).toEqual([false]);
});

test('an agent that does not answer is given up', async () => {
  const world = createWorld();
  const agent = await startScriptedAgent(world, [], { faults: { initialize: 'hang' } });
  expect(await tryOpen(world, { ...agent.engine, timeoutSeconds: 0.2 })).toEqual(
    failed('did not answer `initialize` in 0.2 seconds.'),
  );
  expect(agent.pids().filter(isRunning)).toEqual([]);
});

test('Stop ends an agent that is still starting', async () => {
  const world = createWorld();
  const agent = await startScriptedAgent(world, [], { faults: { 'session/new': 'hang' } });
  const stop = new AbortController();
  const opening = tryOpen(world, agent.engine, { signal: stop.signal });
  await expect.poll(agent.pids).toHaveLength(1);
  stop.abort();
  expect((await opening).ok).toBe(false);
  expect(agent.pids().map(isRunning)).toEqual([false]);
});

test('silence is a fault, but not while the user is being asked', async () => {
  const world = createWorld();
  const agent = await startScriptedAgent(world, [
    async ({ ask }) => void (await ask({ toolCallId: 'a' })),
    () => NEVER,
  ]);
  const settings = { ...agent.engine, timeoutSeconds: 20 };
  const { send } = await openSession(world, settings);
  // Starting may be slow on a loaded machine, so the limit is lowered only now.
  settings.timeoutSeconds = 1;
  expect(await send('Go', { permit: () => delay(1500, true) })).toEqual({ ok: true });
  expect(await send('Go')).toEqual(failed('said nothing for 1 seconds'));
});

test('an agent that dies in mid-reply leaves what it had said', async () => {
  const world = createWorld();
  const agent = await startScriptedAgent(world, [({ say }) => say('Hal').then(() => NEVER)]);
  const { send, events } = await openSession(world, agent.engine);
  const sending = send('Go');
  await expect.poll(() => events).toEqual([['text', 'Hal']]);
  process.kill(agent.pids()[0]!, 'SIGKILL');
  expect(await sending).toEqual(failed('was ended by SIGKILL before it had answered.'));
  expect(await send('Again')).toEqual(failed('was ended by SIGKILL'));
});

test("an error of the agent's model is passed on", async () => {
  const world = createWorld();
  const agent = await startScriptedAgent(world, [() => Promise.reject(new RequestError(429, 'Slow down.'))]);
  expect(await (await openSession(world, agent.engine)).send('Go')).toEqual(
    failed('reported an error: Slow down.'),
  );
});

test('an agent that ignores Stop and SIGTERM is ended with its children', async () => {
  const world = createWorld();
  const stop = new AbortController();
  const agent = await startScriptedAgent(world, [() => (stop.abort(), NEVER)], { isStubborn: true });
  const { session, send } = await openSession(world, agent.engine);
  expect(await send('Go', { signal: stop.signal })).toEqual(failed('did not stop'));
  await session.close();
  await expect.poll(() => agent.pids().map(isRunning)).toEqual([false, false]);
});
