import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { call, type Scripted } from '../support/mock-model.ts';
import { isRunning } from '../support/scripted-agent.ts';
import { COMMAND, type World } from '../support/world.ts';
import { killAtRandomPoints } from './kill.ts';
import { contentsOf, lastOf, own, ownHooks, startTalk } from './talk.ts';

function startRun(world: World, ...args: string[]) {
  const child = spawn(process.execPath, [COMMAND, '--no-bundled', 'run', ...args], {
    cwd: world.project,
    env: world.env,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

/** A limit on the size of files fails a write as a full disk does. */
const runWithin = (world: World, kibibytes: number, ...args: string[]) =>
  new Promise<string>((resolve) => {
    const command = [process.execPath, COMMAND, '--no-bundled', 'run', ...args];
    const options = { cwd: world.project, env: world.env };
    execFile(
      'bash',
      ['-c', `ulimit -f ${kibibytes}; exec "$@"`, '-', ...command],
      options,
      (_error, _out, said) => resolve(said),
    );
  });

test.each<[Scripted, RegExp]>([
  [{ status: 401, text: 'Bad key.' }, /HTTP 401 \(no key was sent: set "apiKeyEnv"\): Bad key\./],
  [{ status: 429 }, /HTTP 429 \(send again later\)/],
  [{ status: 500 }, /HTTP 500 \(send again later\)/],
  [{ fault: 'hang' }, /said nothing for 1 seconds/],
  [{ ...call('ListSkills', {}), fault: 'end' }, /ended its reply too early/],
])('%j is reported, and the prompt is not said twice', async (fault, message) => {
  const talk = await startTalk({}, [fault], fault.fault === 'hang' ? { engine: { timeoutSeconds: 1 } } : {});
  expect(await talk.run('Hello.')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
  expect(talk.transcript()).toMatch(/Hello\.[^]*> Failed\./);
  talk.configure({});
  expect((await talk.resume('Hello.')).status).toBe(0);
  expect(talk.requests.map(contentsOf)).toEqual([['Hello.'], ['Hello.']]);
});

test('a cut stream keeps what had come', async () => {
  const talk = await startTalk({}, [{ text: 'The first hal', fault: 'cut' }]);
  expect(await talk.run('Hello.')).toMatchObject({
    status: 1,
    stdout: 'The first hal\n',
    stderr: expect.stringContaining('broke off'),
  });
  await talk.resume('Go on.');
  expect(contentsOf(talk.requests[1])).toEqual(['Hello.', 'The first hal', 'Go on.']);
});

test('the calls of a reply that hit the output limit are not run', async () => {
  const talk = await startTalk({}, [{ ...call('Bash', { command: 'touch x' }), finish: 'length' }], {
    mode: 'full-auto',
  });
  expect((await talk.run('Go.')).stderr).toContain('limit on output');
  expect(talk.world.exists('x')).toBe(false);
});

test('the key goes to the endpoint and nowhere else', async () => {
  const key = 'sk-test-0123456789';
  const tree = {
    ...own('a', '!`env > ~/injection`', 'allowed-tools: Bash'),
    ...ownHooks({ PostToolUse: 'env > ~/hook; cat >> ~/hook', StopFailure: 'cat > ~/failure' }),
    '.env': `MY_KEY=${key}\n`,
  };
  const script = [
    call('Bash', { command: 'env > ~/shell; cat .env' }),
    { status: 401, text: `Bad key ${key}.` },
  ];
  const talk = await startTalk(tree, script, { engine: { apiKeyEnv: 'MY_KEY' } });
  expect((await talk.run('$a')).stderr).toContain('MY_KEY, which "apiKeyEnv" names, is not set');
  const { stderr } = await talk.world.run(['run', '--resume', '--', '$a'], { env: { MY_KEY: key } });
  expect(talk.model.exchanges[0]!.headers.authorization).toBe(`Bearer ${key}`);
  expect(stderr).toContain('check the key in MY_KEY');
  expect(lastOf(talk.requests[1])).toBe('MY_KEY=[key]');
  const files = [
    '~/injection',
    '~/hook',
    '~/failure',
    '~/shell',
    talk.fileOf('log.jsonl'),
    talk.fileOf('transcript.md'),
  ];
  for (const text of [stderr, ...files.map(talk.world.read)]) expect(text).not.toContain(key);
});

test('OPENAI_* variables, which are meant for another host, are not sent', async () => {
  const { world, model } = await startTalk();
  const names = ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID'].map((name) => [`OPENAI_${name}`, 'private']);
  await world.run(['run', 'Hi.'], {
    env: { ...Object.fromEntries(names), OPENAI_CUSTOM_HEADERS: 'X-Token: private' },
  });
  expect(JSON.stringify(model.exchanges[0]!.headers)).not.toMatch(/private|authorization/);
});

test('with a full disk nothing happens that is not recorded, and the log stays whole', async () => {
  const reply = { ...call('Bash', { command: 'touch x' }), text: 'word '.repeat(1000) };
  const talk = await startTalk({}, [reply], { mode: 'full-auto' });
  expect(await runWithin(talk.world, 0, 'No room for the catalog.')).toMatch(
    /Could not write to .*log\.jsonl/,
  );
  expect(await runWithin(talk.world, 1, 'word '.repeat(300))).toMatch(/Could not write to/);
  expect(talk.requests).toEqual([]);
  expect(await runWithin(talk.world, 2, '--resume', '--', 'Go.')).toMatch(/Could not write to/);
  expect(talk.world.exists('x')).toBe(false);
  expect((await talk.resume('Again.')).status).toBe(0);
  expect(talk.requests.map(contentsOf)).toEqual([['Go.'], ['Again.']]);
});

test('a second process is refused, until the first is killed; its call is then unknown and not run again', async () => {
  const script = [call('Bash', { command: 'echo $$ >> ~/runs; exec sleep 60' })];
  const { world, resume, requests, transcript, fileOf } = await startTalk({}, script, { mode: 'full-auto' });
  const first = startRun(world, 'Go.');
  await expect.poll(() => world.exists('~/runs') && world.read('~/runs')).toMatch(/\n/);
  const before = world.read(fileOf('log.jsonl'));
  expect(await resume('Me too.')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`another process (${first.pid})`),
  });
  expect(world.read(fileOf('log.jsonl'))).toBe(before);

  first.kill('SIGKILL');
  await once(first, 'exit');
  expect((await resume('And now?')).status).toBe(0);
  expect(contentsOf(requests[1]).at(-2)).toContain('unknown');
  expect(transcript()).toContain('> Interrupted');
  expect(world.read('~/runs')).toMatch(/^\d+\n$/);
  await expect.poll(() => isRunning(Number(world.read('~/runs')))).toBe(false);
});

test('an interrupt stops the turn and its command', async () => {
  const script = [call('Bash', { command: 'echo $$ > ~/pid; exec sleep 60' })];
  const { world, records, requests } = await startTalk({}, script, { mode: 'full-auto' });
  const child = startRun(world, 'Go.');
  await expect.poll(() => world.exists('~/pid') && world.read('~/pid')).toMatch(/\n/);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([1, null]);
  expect(records().slice(-2)).toMatchObject([{ type: 'result', isError: true }, { outcome: 'stopped' }]);
  expect([requests.length, isRunning(Number(world.read('~/pid')))]).toEqual([1, false]);
});

test('a torn last line is dropped, and a damaged or newer log is left alone', async () => {
  const talk = await startTalk();
  await talk.run('one');
  const log = talk.fileOf('log.jsonl');
  fs.appendFileSync(log, `{"type":"prompt","draft":{"text":"${'x'.repeat(5000)}`);
  await talk.resume('two');
  expect(contentsOf(talk.requests[1])).toEqual(['one', 'Done.', 'two']);
  expect(talk.records()).toHaveLength(7);

  const whole = talk.world.read(log);
  for (const [from, to, message] of [
    ['"type":"reply"', '"type":reply', 'damaged record on line 3'],
    ['"catalog":""', '"catalog":7', 'damaged record on line 1'],
    ['"version":1', '"version":2', 'needs a newer skillwright'],
  ] as const) {
    const text = `${whole.replace(from, to)}{"torn`;
    fs.writeFileSync(log, text);
    for (const args of [[talk.ids()[0]!], ['--']]) {
      expect(await talk.run('--resume', ...args, 'three')).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(message),
      });
    }
    expect(talk.world.read(log)).toBe(text);
  }
});

test(
  'killed at a few random points, the conversation reopens with every synced record',
  { timeout: 120_000 },
  async () => {
    expect(await killAtRandomPoints(4, 1)).toHaveLength(4);
  },
);

test('an empty reply and an endpoint that is not there are named', async () => {
  const talk = await startTalk({}, ['']);
  expect((await talk.run('Hi.')).stderr).toContain('empty reply');
  const gone = net.createServer();
  await once(gone.listen(0, '127.0.0.1'), 'listening');
  const { port } = gone.address() as net.AddressInfo;
  await once(gone.close(), 'close');
  talk.configure({ engine: { baseUrl: `http://127.0.0.1:${port}/v1` } });
  expect((await talk.run('Hi.')).stderr).toMatch(/could not be reached: .*ECONNREFUSED/);
});

test('a password in baseUrl is refused, and is repeated nowhere', async () => {
  const { run, configure, model, ids } = await startTalk();
  configure({ engine: { baseUrl: model.baseUrl.replace('//', '//me:open-sesame@') } });
  const { status, stderr } = await run('Go.');
  expect([status, stderr, ids()]).toEqual([2, expect.stringContaining('no user name or password'), []]);
  expect(stderr).not.toContain('sesame');
});
