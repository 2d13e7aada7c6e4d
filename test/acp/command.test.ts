import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isRunning, NEVER, startScriptedAgent } from '../support/scripted-agent.ts';
import { COMMAND, createWorld, type World } from '../support/world.ts';

const configure = (world: World, settings: object) =>
  world.write({ '~/.config/skillwright/config.json': JSON.stringify(settings) });

test('a killed server leaves neither its agent, nor what that started, nor its socket', async () => {
  const world = createWorld();
  const agent = await startScriptedAgent(world, [() => NEVER], { isStubborn: true });
  configure(world, { engine: agent.engine });
  const server = spawn(process.execPath, [COMMAND, 'run', 'Go'], { cwd: world.project, env: world.env });
  onTestFinished(() => void server.kill('SIGKILL'));
  await expect.poll(() => agent.prompts).toHaveLength(1);
  expect(agent.pids().map(isRunning)).toEqual([true, true]);
  server.kill('SIGKILL');
  await expect.poll(() => agent.pids().map(isRunning)).toEqual([false, false]);
  await expect.poll(() => fs.existsSync(path.dirname(agent.mcpServers[0]!.args.at(-1)!))).toBe(false);
});

test('a deny rule for Write holds for an edit, whatever the mode', async () => {
  const world = createWorld();
  const answers: string[] = [];
  const agent = await startScriptedAgent(world, [
    async ({ ask }) => {
      for (const file of ['keys/a', 'src/a']) {
        answers.push(await ask({ toolCallId: file, kind: 'edit', locations: [{ path: file }] }));
      }
    },
  ]);
  configure(world, { engine: agent.engine, mode: 'full-auto', deny: ['Write(keys/**)'] });
  await world.run(['run', 'Go']);
  expect(answers).toEqual(['reject_once', 'allow_once']);
});

test('the tools are reached from a temporary folder whose path is too long for a socket', async () => {
  const long = `${'long-'.repeat(24)}tmp`;
  const world = createWorld({ [`${long}/keep`]: '' });
  const agent = await startScriptedAgent(world, [
    async ({ say, callTool }) => say((await callTool('ListSkills', {})).text),
  ]);
  configure(world, { engine: agent.engine });
  const { stdout } = await world.run(['run', 'Go'], { env: { TMPDIR: world.pathOf(long) } });
  expect(stdout).toContain('No skills are available.');
  expect(agent.mcpServers[0]!.args.at(-1)).not.toContain(long);
});
