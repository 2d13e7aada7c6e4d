import { expect, test } from 'vitest';
import { isRunning, startScriptedAgent, type AgentStep } from '../support/scripted-agent.ts';
import type { Tree } from '../support/world.ts';
import { contentsOf, hooksOf, inProject, own, ownHooks, printing, SETTINGS, startTalk } from './talk.ts';

async function startWithAgent(tree: Tree, script: AgentStep[] = [], settings: object = {}) {
  const talk = await startTalk(tree);
  const agent = await startScriptedAgent(talk.world, script);
  const useAgent = () =>
    talk.world.write({ [SETTINGS]: JSON.stringify({ engine: agent.engine, ...settings }) });
  useAgent();
  return { ...talk, agent, useAgent };
}

test('a restriction that an agent cannot be held to is refused before anything runs', async () => {
  const guard = `hooks: ${JSON.stringify(hooksOf({ PreToolUse: 'exit 2' }))}`;
  const tree = {
    ...own('narrow', '!`touch ran`', 'ptc-primitives: [Read]', 'allowed-tools: Bash'),
    ...own('guarded', 'G.', guard),
  };
  let result;
  const talk = await startWithAgent(tree, [
    async (turn) => void (result = await turn.callTool('Skill', { name: 'narrow' })),
  ]);
  expect(await talk.run('$narrow')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('`ptc-primitives`'),
  });
  expect(await talk.run('$guarded')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('PreToolUse'),
  });
  expect(talk.agent.pids()).toEqual([]);
  await talk.run('Go.');
  expect(result).toMatchObject({ isError: true, text: expect.stringContaining('cannot-enforce') });
  expect([talk.world.exists('ran'), talk.agent.pids().some(isRunning)]).toEqual([false, false]);
});

test('no agent starts beside an untrusted header that is code, even in an ignored, linked folder', async () => {
  const tree = {
    '.gitignore': '*',
    'hidden/SKILL.md': '---js\n{ name: "x" }\n---\n',
    '.opencode/skills/x': { link: '../../hidden' },
  };
  const { world, run, agent } = await startWithAgent(tree);
  expect(await run('Hi.')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('hidden/SKILL.md is JavaScript'),
  });
  expect(agent.pids()).toEqual([]);
  await world.run(['trust', '--yes']);
  expect((await run('Hi.')).status).toBe(0);
  world.write({ 'hidden/SKILL.md': '---js\n{ name: "y" }\n---\n' });
  expect((await run('Hi.')).status).toBe(1);
});

test("an agent's requests are answered from the mode, grants and deny rules", async () => {
  const edit = (path: string) => ({ kind: 'edit' as const, locations: [{ path }] });
  const shell = (command: string) => ({ kind: 'execute' as const, rawInput: { command } });
  const asked = [
    edit('a.ts'),
    edit('../b.ts'),
    edit('.git/config'),
    edit('.env'),
    shell('npm test'),
    shell('npm publish'),
  ];
  const answers: string[] = [];
  const step: AgentStep = async (turn) => {
    for (const [index, each] of asked.entries())
      answers.push(await turn.ask({ toolCallId: `${index}`, ...each }));
  };
  const { run } = await startWithAgent(own('a', 'A.', 'allowed-tools: Bash(npm test)'), [step], {
    mode: 'edits',
    deny: ['Edit(.env)'],
  });
  await run('$a');
  expect(answers.map((kind) => kind === 'allow_once')).toEqual([true, false, false, false, true, false]);
});

test("an agent hears of a fork's result, a path-scoped skill and hook context with its next prompt", async () => {
  const tree = {
    ...own('audit', 'Audit.', 'context: fork'),
    ...inProject('python', 'Types.', 'paths: "*.py"'),
    ...ownHooks({ 'PostToolUse:Read': printing({ additionalContext: 'It is generated.' }) }),
  };
  let listed = '';
  const reading: AgentStep = async (turn) => {
    await turn.say('Looking.');
    const read = { toolCallId: 'r', title: 'a.py', kind: 'read' as const, locations: [{ path: 'a.py' }] };
    await turn.update({ sessionUpdate: 'tool_call', ...read, status: 'completed' });
    await expect
      .poll(async () => (listed += (await turn.callTool('ListSkills', {})).text))
      .toContain('It is generated.');
  };
  const { run, resume, agent, transcript } = await startWithAgent(tree, [reading, 'Two findings.']);
  await run('one');
  expect(listed).toContain('<skill-notice>');
  // ListSkills comes by another channel, so it may overtake either.
  expect(transcript()).toMatch(/\nLooking\.\n[^]*\n> Read: a\.py/);
  await resume('$audit');
  await resume('two');
  expect(agent.prompts.map(({ sessionId }) => sessionId)).toEqual(['session-1', 'session-2', 'session-1']);
  expect(agent.prompts[2]!.text).toMatch(/<conversation-excerpt>[^]*Two findings\.[^]*two$/);
  expect(agent.prompts[2]!.text).not.toContain('Looking.');
});

test('another engine continues from a labelled excerpt', async () => {
  const talk = await startWithAgent({}, ['From the agent.']);
  await talk.run('one');
  talk.configure({});
  await talk.resume('two');
  await talk.resume('three');
  expect(contentsOf(talk.requests[1])).toEqual([
    expect.stringMatching(/^<conversation-excerpt>[^]*one[^]*From the agent\.[^]*two$/),
    'Done.',
    'three',
  ]);
  talk.useAgent();
  await talk.resume('four');
  expect(talk.agent.prompts[1]).toMatchObject({
    sessionId: 'session-2',
    text: expect.stringMatching(/From the agent[^]*three[^]*four$/),
  });
  expect(talk.transcript().match(/continues from an excerpt/g)).toHaveLength(2);
});
