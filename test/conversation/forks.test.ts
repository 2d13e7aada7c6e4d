import { expect, test } from 'vitest';
import { call } from '../support/mock-model.ts';
import {
  contentsOf,
  hooksOf,
  lastOf,
  NOTE_EVENT,
  own,
  ownHooks,
  printing,
  startTalk,
  systemOf,
  toolsOf,
} from './talk.ts';

const fork = (name: string, ...fields: string[]) => own(name, `Body of ${name}.`, 'context: fork', ...fields);
const bash = (command: string) => call('Bash', { command });

test("a user's fork sees nothing of its parent, which gets only the result", async () => {
  const script = ['Noted.', call('ListSkills', {}), 'Two findings.'];
  const talk = await startTalk(fork('audit', 'model: big', 'effort: low'), script);
  await talk.run('A private remark.');
  expect((await talk.resume('$audit src')).stdout).toBe('Two findings.\n');
  await talk.resume('Fix the second.');
  const [, child, , next] = talk.requests;
  expect(child).toMatchObject({ model: 'big', reasoning_effort: 'low' });
  expect(contentsOf(child)).toEqual([expect.stringMatching(/Body of audit\.\n\nARGUMENTS: src$/)]);
  expect(next!.model).toBe('mock');
  expect(contentsOf(next).slice(2)).toEqual([
    expect.stringMatching(/^\$audit src\n/),
    'Two findings.',
    'Fix the second.',
  ]);
  expect(JSON.stringify(next)).not.toContain('Body of audit');
  const [, link] = /\[its transcript\]\((.*)\)/.exec(talk.transcript())!;
  expect(talk.world.read(talk.fileOf(link!))).toContain('> ListSkills');
  expect(talk.ids()).toHaveLength(1);
});

test("a model's fork returns its result, and no grant passes either way", async () => {
  const tree = {
    ...own('parent', 'Go.', 'allowed-tools: Bash(touch p*)'),
    ...fork('child', 'allowed-tools: Bash(touch c*)'),
  };
  const script = [
    call('Skill', { name: 'child' }),
    bash('touch p1'),
    bash('touch c1'),
    'Report.',
    bash('touch c2'),
    bash('touch p2'),
  ];
  const { world, run, requests } = await startTalk(tree, script);
  await run('$parent');
  expect(contentsOf(requests[1])).toEqual([expect.stringContaining('Body of child.')]);
  expect(lastOf(requests[4])).toBe('Report.');
  expect(['p1', 'c1', 'c2', 'p2'].filter(world.exists)).toEqual(['c1', 'p2']);
});

test("a fork's Stop is SubagentStop, and the turn's own Stop follows", async () => {
  const tree = {
    ...fork('audit', 'agent: verifier', `hooks: ${JSON.stringify(hooksOf({ Stop: NOTE_EVENT }))}`),
    ...ownHooks({
      'SubagentStart:verifier': `${NOTE_EVENT}; ${printing({ additionalContext: 'Be brief.' })}`,
      Stop: NOTE_EVENT,
    }),
  };
  const { run, events, requests } = await startTalk(tree);
  await run('$audit');
  expect(events().map((event) => event.hook_event_name)).toEqual(['SubagentStart', 'SubagentStop', 'Stop']);
  expect(events()[1]).toMatchObject({ agent_type: 'verifier', last_assistant_message: 'Done.' });
  expect(lastOf(requests[0])).toContain('Be brief.');
});

test('SubagentStart can block', async () => {
  const { run, requests } = await startTalk({
    ...fork('audit'),
    ...ownHooks({ SubagentStart: 'echo No. >&2; exit 2' }),
  });
  expect(await run('$audit')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('blocked the fork: No.'),
  });
  expect(requests).toEqual([]);
});

test('a read-only role holds in full-auto, and grants nothing otherwise', async () => {
  const commands = ['cat note', 'touch x', 'cat note > x', 'git diff --output=x'];
  const calls = { calls: commands.map((command) => ({ name: 'Bash', input: { command } })) };
  const talk = await startTalk(
    { ...fork('look', 'agent: explorer'), note: 'Seen.' },
    [calls, 'Done.', calls],
    { mode: 'full-auto' },
  );
  await talk.run('$look');
  expect(toolsOf(talk.requests[0])).toEqual(['ListSkills', 'Read', 'Bash']);
  const limited = expect.stringContaining('the explorer role is limited');
  expect(contentsOf(talk.requests[1]).slice(-4)).toEqual([
    'Seen.',
    limited,
    limited,
    expect.stringContaining("the explorer role's deny rule"),
  ]);
  talk.configure({});
  await talk.run('$look');
  expect(contentsOf(talk.requests[3]).at(-4)).toContain('needs approval');
});

test('a role from the settings has its prompt, tools and workload, and an unknown one is general', async () => {
  const settings = {
    agents: { scribe: { prompt: 'You write docs.', tools: ['Read'], workload: 'prose' } },
    workloads: { prose: { model: 'writer' } },
  };
  const talk = await startTalk(
    { ...fork('a', 'agent: scribe'), ...fork('b', 'agent: constructor') },
    [],
    settings,
  );
  await talk.run('$a');
  await talk.resume('$b');
  expect(systemOf(talk.requests[0])).toMatch(/^You write docs\./);
  expect([talk.requests[0]!.model, toolsOf(talk.requests[0])]).toEqual(['writer', ['Read']]);
  expect(toolsOf(talk.requests[1])).toHaveLength(4);
  expect(talk.transcript()).toContain(
    'There is no agent role "constructor", so the fork has the general role.',
  );
});

test('forks that call each other come to an end', async () => {
  const script = ['b', 'a', 'b'].map((name) => call('Skill', { name }));
  const { run, requests } = await startTalk({ ...fork('a'), ...fork('b') }, script);
  expect((await run('$a')).status).toBe(0);
  expect(lastOf(requests[3])).toContain('nested 3 deep');
});

test('a fork is told of a path-scoped skill although its parent was', async () => {
  const touch = bash('cat a.py');
  const tree = { ...fork('child'), ...own('python', 'Types.', 'paths: "*.py"') };
  const { run, requests } = await startTalk(tree, [touch, call('Skill', { name: 'child' }), touch]);
  await run('Go.');
  for (const request of [requests[1], requests[3]]) expect(lastOf(request)).toContain('<skill-notice>');
});

test("a fork's failure is the model's tool error", async () => {
  const { run, requests } = await startTalk(fork('child'), [
    call('Skill', { name: 'child' }),
    { status: 500 },
  ]);
  expect((await run('Go.')).status).toBe(0);
  expect(lastOf(requests[2])).toContain('HTTP 500');
});
