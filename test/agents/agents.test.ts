// Each test judges what reaches the model, through the built command and a real agent.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { call, startMockModel, type ChatRequest, type Step } from '../support/mock-model.ts';
import { NEVER } from '../support/scripted-agent.ts';
import { COMMAND, createWorld, skill, skillsIn, type World } from '../support/world.ts';
import { gemini, opencode, type RealAgent } from './agents.ts';
import { processesIn } from './processes.ts';

// Neither agent reads this root, so whatever of it reaches the model came through us.
const ROOT = '.mevedel/skills';
const SKILLS = {
  ...skillsIn(ROOT, {
    review: 'REVIEW-BODY of $ARGUMENTS, with !$style',
    security: 'SECURITY-BODY of $0',
    style: 'STYLE-BODY',
  }),
  [`${ROOT}/audit/SKILL.md`]: skill('audit', 'AUDIT-BODY of $ARGUMENTS', 'context: fork'),
  [`${ROOT}/deep/SKILL.md`]: skill('deep', 'DEEP-BODY', 'model: thinker', 'effort: high'),
  [`${ROOT}/pro/SKILL.md`]: skill('pro', 'PRO-BODY', 'model: gemini-2.5-pro'),
};

async function setUp(agent: RealAgent, script: Step[], settings = {}) {
  const engine = { type: 'acp', command: agent.command, timeoutSeconds: 120 };
  const world = createWorld({
    ...SKILLS,
    '~/.config/skillwright/config.json': JSON.stringify({ engine, ...settings }),
  });
  const model = await startMockModel(script);
  await agent.setUp(world, model);
  async function run(...given: string[]) {
    const { status, stdout, stderr } = await world.run(['run', ...given]);
    expect(status, stderr).toBe(0);
    return stdout;
  }
  return { world, model, run };
}

function textOf({ messages }: ChatRequest, role: string) {
  const contents = messages
    .filter((message) => message.role === role)
    .flatMap(({ content }) => content ?? []);
  return contents.map((content) => (content as { text?: string }).text ?? content).join('\n');
}

/** Starts a turn that is to be interrupted. */
function start(world: World, text: string) {
  const child = spawn(process.execPath, [COMMAND, '--no-bundled', 'run', text], {
    cwd: world.project,
    env: world.env,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let stdout = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  return { child, exited: once(child, 'exit'), stdout: () => stdout };
}

describe.each([opencode, gemini])('$name', (agent) => {
  test('a stacked command arrives with its attachments, once and in order', async () => {
    const { world, model, run } = await setUp(agent, ['All is well.']);
    expect(await run('$review $security src/auth')).toContain('All is well.');
    const sent = textOf(model.requests[0]!, 'user');
    expect(sent).toContain((await world.json(['prepare', '$review $security src/auth', '--json'])).prompt);
    expect(sent.match(/\w+-BODY/g)).toEqual(['STYLE-BODY', 'REVIEW-BODY', 'SECURITY-BODY']);
    expect(sent).toContain('### Available skills');
    await expect.poll(() => processesIn(world)).toEqual([]);
  });

  test('the model invokes a skill through our MCP server, with nobody asked', async () => {
    const { model, run } = await setUp(agent, [call(agent.skillTool, { name: 'review', arguments: 'lib' })]);
    await run('Please have a look.');
    expect(JSON.stringify(model.requests[0])).not.toContain('-BODY');
    expect(textOf(model.requests[1]!, 'tool')).toMatch(/STYLE-BODY[^]*REVIEW-BODY of lib/);
  });

  test('on its own, it gains attachments from `skillwright mcp`', async () => {
    const world = createWorld(SKILLS);
    const model = await startMockModel([call(agent.skillTool, { name: 'review', arguments: 'lib' })]);
    await agent.setUp(world, model, [process.execPath, COMMAND, '--no-bundled', 'mcp']);
    const options = { cwd: world.project, env: world.env, stdio: 'ignore' } as const;
    const child = spawn(agent.command[0]!, [...agent.oneShot, 'Please have a look.'], options);
    onTestFinished(() => void child.kill('SIGKILL'));
    expect(await once(child, 'exit')).toEqual([0, null]);
    expect(textOf(model.requests[1]!, 'tool')).toMatch(/STYLE-BODY[^]*REVIEW-BODY of lib/);
  });

  test("our tools know the conversation's turn", async () => {
    const { model, run } = await setUp(agent, [call(agent.skillTool, { name: 'style' })]);
    await run('$review src');
    expect(textOf(model.requests[1]!, 'tool')).toContain('already attached');
  });

  test('a granted command runs, and one without permission does not', async () => {
    const shell = (command: string) => call(agent.shellTool, { command, description: 'touch granted' });
    const { world, model, run } = await setUp(agent, [shell('touch granted'), shell('touch refused')]);
    world.write({
      '~/.mevedel/skills/stamp/SKILL.md': skill('stamp', 'x', 'allowed-tools: Bash(touch granted)'),
    });
    await run('$stamp');
    expect([world.exists('granted'), world.exists('refused')]).toEqual([true, false]);
    await run('--resume', '--', 'Go on.');
    expect(textOf(model.requests.at(-1)!, 'tool')).toMatch(/rejected|canceled/);
  });

  test('an interrupt cancels the request to the model', async () => {
    const { world, model } = await setUp(agent, [{ text: ['So far.\n\n', NEVER] }]);
    const { child, exited, stdout } = start(world, 'Take your time.');
    await expect.poll(stdout, { timeout: 120_000 }).toContain('So far.');
    child.kill('SIGINT');
    expect(await exited).not.toEqual([0, null]);
    await expect.poll(() => model.exchanges.map(({ isClosed }) => isClosed)).toEqual([true]);
    await expect.poll(() => processesIn(world)).toEqual([]);
  });

  test('neither the agent nor its shell outlives a killed server', async () => {
    const script = [call(agent.shellTool, { command: 'touch begun && sleep 100', description: 'Waits' })];
    const { world } = await setUp(agent, script, { mode: 'full-auto' });
    const { child } = start(world, 'Wait.');
    await expect.poll(() => world.exists('begun'), { timeout: 120_000 }).toBe(true);
    child.kill('SIGKILL');
    await expect.poll(() => processesIn(world)).toEqual([]);
  });

  test("a resumed conversation has its history once, and no longer the last skill's model", async () => {
    const flash = expect.stringContaining('flash');
    const [name, ...policies] =
      agent === opencode
        ? ['deep', ['thinker', 'high'], ['plain', undefined]]
        : ['pro', ['gemini-2.5-pro', undefined], [flash, undefined]];
    const { model, run } = await setUp(agent, ['FIRST-REPLY', 'SECOND-REPLY']);
    await run(`$${name}`);
    expect(await run('--resume', '--', 'Go on.')).not.toContain('FIRST-REPLY');
    expect(model.requests.map((request) => [request.model, request.reasoning_effort])).toEqual(policies);
    const resumed = model.requests[1]!;
    expect(textOf(resumed, 'assistant')).toBe('FIRST-REPLY');
    expect(textOf(resumed, 'user').match(/### Available skills|-BODY|FIRST-REPLY/g)).toEqual([
      '### Available skills',
      '-BODY',
    ]);
  });

  test('a fork sees nothing of its parent, which gets only the result', async () => {
    const script = [call(agent.skillTool, { name: 'audit', arguments: 'lib' }), 'FORK-RESULT'];
    const { model, run } = await setUp(agent, script);
    await run('PARENT-WORDS');
    const [, child, parent] = model.requests;
    expect(textOf(child!, 'user')).toContain('AUDIT-BODY of lib');
    expect(JSON.stringify(child)).not.toContain('PARENT-WORDS');
    expect(textOf(parent!, 'tool')).toContain('FORK-RESULT');
    expect(JSON.stringify(parent)).not.toContain('AUDIT-BODY');
  });
});

test("opencode: the result of the user's fork reaches the next turn", async () => {
  const { model, run } = await setUp(opencode, ['FORK-RESULT']);
  expect(await run('$audit src')).toContain('FORK-RESULT');
  await run('--resume', '--', 'Go on.');
  const [child, parent] = model.requests.map((request) => textOf(request, 'user'));
  expect(child).toContain('AUDIT-BODY of src');
  expect(parent).toContain('FORK-RESULT');
  expect(parent).not.toContain('AUDIT-BODY');
});

test('Gemini CLI: a missing login is named', async () => {
  const { world, model } = await setUp(gemini, []);
  world.remove('~/.gemini');
  const env = { GEMINI_API_KEY: undefined, GOOGLE_GEMINI_BASE_URL: undefined };
  const { status, stderr } = await world.run(['run', 'Hello.'], { env });
  expect([status, model.requests]).toEqual([1, []]);
  expect(stderr).toContain('gemini needs a login');
});
