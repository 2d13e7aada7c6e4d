import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect } from 'vitest';
import { call, type ChatRequest, type Reply } from '../support/mock-model.ts';
import { COMMAND } from '../support/world.ts';
import { own, startTalk } from './talk.ts';

/** The moments of a turn that the mock can see: the start of the process, and each of three requests. */
const LANDMARKS = 4;

/**
 * Kills `run` a random while after a random landmark, `count` times in one conversation, and resumes after each.
 * Gives the type of the last whole record at each kill.
 */
export async function killAtRandomPoints(count: number, seed: number) {
  const talk = await startTalk(own('a', 'Body.'), [], {
    mode: 'full-auto',
    engine: { contextTokens: 10_000_000 },
  });
  const { world, model, requests } = talk;
  await talk.run('Start.');
  const log = talk.fileOf('log.jsonl');
  const begun = performance.now();
  await talk.resume('Warm.');
  const startUp = model.exchanges.at(-1)!.at - begun;

  const points = fc.sample(fc.noBias(fc.tuple(fc.nat(LANDMARKS - 1), fc.nat(1000))), {
    seed,
    numRuns: count,
  });
  const lastTypes: string[] = [];
  for (const [round, [landmark, thousandths]] of points.entries()) {
    const replies: Reply[] = [
      { ...call('Skill', { name: 'a' }), text: ['Let me ', 'look.\n'] },
      call('Bash', { command: `echo ${round} >> ~/runs` }),
      { text: ['All ', 'done.\n', 'Bye.'] },
    ];
    const args = [COMMAND, '--no-bundled', 'run', '--resume', talk.ids()[0]!, `Round ${round}.`];
    const child = spawn(process.execPath, args, { cwd: world.project, env: world.env, stdio: 'ignore' });
    const kill = (within: number) =>
      void sleep((within * thousandths) / 1000).then(() => child.kill('SIGKILL'));
    let lastSent: ChatRequest | undefined;
    const isOfRound = (request: ChatRequest) =>
      request.messages.findLast(({ role }) => role === 'user')!.content === `Round ${round}.`;
    const answer = (request: ChatRequest) => {
      if (!isOfRound(request)) return 'Done.';
      lastSent = request;
      if (LANDMARKS - replies.length === landmark) kill(landmark === 3 ? 8 : 30);
      return replies.shift()!;
    };
    model.script.splice(0, Infinity, ...Array(6).fill(answer));
    if (landmark === 0) kill(startUp * 1.2);
    await once(child, 'exit');

    const synced = world.read(log).replace(/[^\n]*$/, '');
    lastTypes.push(talk.records().at(-1).type);
    const sentBefore = lastSent?.messages ?? [];
    expect(await talk.resume(`After ${round}.`), `round ${round}`).toMatchObject({ status: 0 });
    expect(world.read(log).startsWith(synced)).toBe(true);
    const { messages } = requests.findLast(
      (request) => request.messages.at(-1)!.content === `After ${round}.`,
    )!;
    // Whatever a request has carried was synced before it.
    expect(messages.slice(0, sentBefore.length)).toEqual(sentBefore);
    const called = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
    expect(messages.flatMap(({ tool_call_id }) => tool_call_id ?? [])).toEqual(called);
    requests.length = 0;
  }

  const runs = world.exists('~/runs') ? world.read('~/runs').trim().split('\n') : [];
  const recorded = talk
    .records()
    .flatMap(({ type, name, input }) => (type === 'call' && name === 'Bash' ? input.command : []));
  expect(new Set(runs).size).toBe(runs.length);
  expect(recorded).toEqual(expect.arrayContaining(runs.map((round) => `echo ${round} >> ~/runs`)));
  return lastTypes;
}
