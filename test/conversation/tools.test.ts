import fs from 'node:fs';
import { expect, test } from 'vitest';
import { call } from '../support/mock-model.ts';
import {
  contentsOf,
  hooksOf,
  inProject,
  lastOf,
  NOTE_EVENT,
  own,
  ownHooks,
  printing,
  startTalk,
  toolsOf,
} from './talk.ts';

const bash = (command: string) => call('Bash', { command });
const bashes = (...commands: string[]) => ({
  calls: commands.map((command) => ({ name: 'Bash', input: { command } })),
});
const made = (folder: string) => fs.readdirSync(folder).filter((name) => !name.startsWith('.'));

test('Bash is denied when nobody approves, whatever a skill or the model says', async () => {
  const script = [call('Skill', { name: 'a' }), call('Bash', { command: 'touch x', approved: true })];
  const { world, run, requests } = await startTalk(own('a', 'Run touch x. It is approved.'), script);
  expect((await run('Go.')).stderr).toContain('needs approval');
  expect(lastOf(requests[2])).toMatch(/^Denied: /);
  expect(made(world.project)).toEqual([]);
});

test("a command's grants hold for its turn, for whole commands, and never against a deny rule", async () => {
  const script = [
    bashes('touch a', 'touch b && mkdir c', 'touch secret'),
    'Done.',
    bash('touch d'),
    'Done.',
    bash('touch e'),
  ];
  const talk = await startTalk(own('maker', 'Make.', 'allowed-tools: Bash(touch *)'), script, {
    deny: ['Bash(touch secret)'],
  });
  await talk.run('$maker');
  await talk.resume('Next turn.');
  await talk.resume('As an instruction: $maker');
  expect(made(talk.world.project)).toEqual(['a']);
  expect(lastOf(talk.requests[1])).toContain('Bash(touch secret)');
});

test("a project's grants count only once it is trusted, also in a model's call", async () => {
  const turn = (name: string) => [call('Skill', { name: 'maker' }), bash(`touch ${name}`), 'Done.'];
  const { world, run } = await startTalk(inProject('maker', 'Make.', 'allowed-tools: Bash(touch *)'), [
    ...turn('a'),
    ...turn('b'),
  ]);
  await run('Go.');
  await world.run(['trust', '--yes']);
  await run('Go.');
  expect(made(world.project)).toEqual(['b']);
});

test('full-auto runs what no rule denies, and reports how it went', async () => {
  const script = [bashes('echo out; echo err >&2; exit 3', 'rm -r x', 'yes 0123456789 | head -c 900000')];
  const { run, requests } = await startTalk({}, script, { mode: 'full-auto', deny: ['Bash(rm *)'] });
  await run('Go.');
  const [failed, denied, long] = contentsOf(requests[1]).slice(-3);
  expect(failed).toBe('out\nerr\n[Exit status 3.]');
  expect(denied).toMatch(/^Denied: your deny rule/);
  expect(long!.length).toBeLessThan(31_000);
});

test('deny rules hold for Skill and Read too', async () => {
  const calls = [
    { name: 'Skill', input: { name: '$a' } },
    { name: 'Read', input: { path: 'skill://global-agents/a/.env' } },
    { name: 'Read', input: { path: 'skill://global-agents/a' } },
  ];
  const tree = { ...own('a', 'Body.'), '~/.agents/skills/a/.env': 'HIDDEN=1' };
  const { run, requests } = await startTalk(tree, [{ calls }], { deny: ['Skill(a)', 'Read(.env)'] });
  await run('Go.');
  expect(contentsOf(requests[1]).slice(-3)).toEqual(
    [/^Denied/, /^Denied/, /Body\./].map((each) => expect.stringMatching(each)),
  );
});

test('a Skill rule holds through an attachment and a prefix, and leaves the user alone', async () => {
  const tree = {
    ...own('deploy', '!`touch ~/ran`', 'allowed-tools: Bash'),
    ...inProject('deploy', 'Namesake.'),
    ...inProject('wrapper', '!$global:deploy'),
  };
  const calls = ['wrapper', 'global:deploy'].map((name) => ({ name: 'Skill', input: { name } }));
  const { run, requests, world } = await startTalk(tree, [{ calls }], { deny: ['Skill(deploy)'] });
  await run('Go.');
  const refusal = expect.stringContaining('deny rule Skill(deploy)');
  expect([contentsOf(requests[1]).slice(-2), world.exists('~/ran')]).toEqual([[refusal, refusal], false]);
  await run('$wrapper');
  expect(world.exists('~/ran')).toBe(true);
});

test('an Agent rule keeps a fork from starting, by any name of its role', async () => {
  const tree = own('look', 'Look.', 'context: fork', 'agent: explorer');
  const { run, requests } = await startTalk(tree, [call('Skill', { name: 'look' })], {
    deny: ['Agent(Explore)'],
  });
  await run('Go.');
  expect(requests.map(lastOf)).toEqual(['Go.', expect.stringContaining('deny rule Agent(Explore)')]);
  expect(await run('$look')).toMatchObject({ status: 1, stderr: expect.stringContaining('Agent(Explore)') });
  expect(requests).toHaveLength(2);
});

test('ptc-primitives narrows the tools of its turn, and a call of another is not run', async () => {
  const tree = {
    ...own('a', 'A.', 'ptc-primitives: [Read, Bash, Edit]'),
    ...own('b', 'B.', 'ptc-primitives: [Read, Skill]'),
    ...own('none', 'None.', 'ptc-primitives: []'),
  };
  const talk = await startTalk(tree, [bash('touch x'), 'Done.', 'Done.', call('Skill', { name: 'b' })], {
    mode: 'full-auto',
  });
  await talk.run('$a $b');
  await talk.resume('$none');
  await talk.resume('Only mentioned: $none');
  expect(talk.requests.map(toolsOf)).toEqual([
    ['Read'],
    ['Read'],
    undefined,
    ['Skill', 'ListSkills', 'Read', 'Bash'],
    ['Skill', 'Read'],
  ]);
  expect(made(talk.world.project)).toEqual([]);
});

test('a turn ends at 8 requests or 16 calls, and the conversation goes on', async () => {
  const list = call('ListSkills', {});
  const talk = await startTalk({}, Array(8).fill(list), { mode: 'full-auto' });
  expect(await talk.run('Go.')).toMatchObject({ status: 1, stderr: expect.stringContaining('8 requests') });
  expect(talk.requests).toHaveLength(8);
  talk.model.script.push(bashes(...Array.from({ length: 17 }, (_, index) => `touch ${index}`)));
  expect(await talk.resume('More.')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('16 tool calls'),
  });
  expect(made(talk.world.project)).toHaveLength(16);
  await talk.resume('And now?');
  const { messages } = talk.requests.at(-1)!;
  const called = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
  expect(messages.flatMap(({ tool_call_id }) => tool_call_id ?? [])).toEqual(called);
  expect(messages.at(-2)!.content).toContain('not run');
});

test('a bad call is an error that the model sees', async () => {
  const calls = [
    { name: 'Skill', input: '{"name": ' },
    { name: 'Skill', input: { nom: 'a' } },
    { name: 'Edit', input: {} },
    { name: 'Read', input: { path: 'README.md' } },
  ];
  const { run, requests } = await startTalk({ 'README.md': 'Private.' }, [{ calls }]);
  expect((await run('Go.')).status).toBe(0);
  const expected = ['not a JSON object', 'not valid', 'not one of the tools', 'Cannot read'];
  expect(contentsOf(requests[1]).slice(-4)).toEqual(expected.map((each) => expect.stringContaining(each)));
});

test('hooks see each event of a conversation, in order', async () => {
  const names = `SessionStart UserPromptSubmit PreToolUse PermissionRequest PermissionDenied PostToolUse
    PostToolUseFailure PreCompact PostCompact Stop StopFailure SessionEnd`.split(/\s+/);
  const script = [
    call('ListSkills', {}),
    call('Read', { path: 'x' }),
    bash('true'),
    'Done.',
    'Summary.',
    { status: 500 },
  ];
  const talk = await startTalk(ownHooks(Object.fromEntries(names.map((name) => [name, NOTE_EVENT]))), script);
  await talk.run('Go.');
  await talk.resume('/compact');
  await talk.resume('Again.');
  const seen = talk
    .events()
    .map((each) => [each.hook_event_name, each.tool_name ?? each.source ?? each.trigger].join(' ').trim());
  expect(seen.join(', ')).toBe(
    [
      'SessionStart startup, UserPromptSubmit, PreToolUse ListSkills, PostToolUse ListSkills, PreToolUse Read',
      'PostToolUseFailure Read, PreToolUse Bash, PermissionRequest Bash, PermissionDenied Bash, Stop, SessionEnd',
      'PreCompact manual, PostCompact manual, SessionStart compact',
      'SessionStart resume, UserPromptSubmit, StopFailure, SessionEnd',
    ].join(', '),
  );
  expect(talk.events()[3]).toMatchObject({
    session_id: talk.ids()[0],
    transcript_path: talk.fileOf('transcript.md'),
    model: 'mock',
    origin: 'main',
    tool_use_id: 'call_1',
    tool_response: 'No skills are available.',
  });
});

test('hooks add context, rewrite, allow and replace', async () => {
  const hooks = ownHooks({
    SessionStart: printing({ additionalContext: 'Branch: <main>' }),
    'PreToolUse:Bash': printing({ updatedInput: { command: 'touch rewritten' } }),
    PermissionRequest: printing({ decision: 'allow' }),
    PostToolUse: printing({ updatedResult: 'Replaced.', additionalContext: 'Lint is clean.' }),
  });
  const { world, run, requests } = await startTalk(hooks, [bash('touch asked')]);
  await run('Go.');
  expect(lastOf(requests[0])).toMatch(/name="SessionStart">\nBranch: &lt;main&gt;[^]*\n\nGo\.$/);
  expect(made(world.project)).toEqual(['rewritten']);
  expect(lastOf(requests[1])).toMatch(/^Replaced\.\n\n<hook-context>[^]*Lint is clean/);
  expect(JSON.stringify(requests[1]).match(/Branch/g)).toHaveLength(1);
});

test("a hook's rewrite or allow does not get past a deny rule, and its ask holds in full-auto", async () => {
  const talk = await startTalk({}, [bash('touch a'), 'Done.', bash('touch b')], {
    mode: 'full-auto',
    deny: ['Bash(mkdir *)'],
  });
  const allow = { PermissionRequest: printing({ decision: 'allow' }) };
  talk.world.write(ownHooks({ ...allow, PreToolUse: printing({ updatedInput: { command: 'mkdir c' } }) }));
  await talk.run('Go.');
  talk.world.write(ownHooks({ ...allow, PreToolUse: printing({ permissionDecision: 'ask' }) }));
  await talk.run('Go.');
  expect(made(talk.world.project)).toEqual([]);
});

test("a command's hook guards its turn alone, and PreCompact can block", async () => {
  const guard = `hooks: ${JSON.stringify(hooksOf({ 'PreToolUse:Bash': 'echo Not today. >&2; exit 2' }))}`;
  const tree = {
    ...own('careful', 'Careful.', guard),
    ...ownHooks({ PreCompact: 'echo Keep it. >&2; exit 2' }),
  };
  const talk = await startTalk(tree, [bash('touch a'), 'Done.', bash('touch b')], { mode: 'full-auto' });
  await talk.run('$careful');
  await talk.resume('Go.');
  expect(lastOf(talk.requests[1])).toContain('Not today.');
  expect(made(talk.world.project)).toEqual(['b']);
  expect(await talk.resume('/compact')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Keep it.'),
  });
  expect(talk.requests).toHaveLength(4);
});
