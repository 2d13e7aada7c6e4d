import { expect, test } from 'vitest';
import { startComposer } from '../conversation/composer.ts';
import { isRunning, startScriptedAgent } from '../support/scripted-agent.ts';
import { createWorld } from '../support/world.ts';

test('one agent serves turn after turn, and one that has died in between is started again', async () => {
  const world = createWorld();
  const agent = await startScriptedAgent(world);
  world.write({ '~/.config/skillwright/config.json': JSON.stringify({ engine: agent.engine }) });
  const composer = await startComposer(world);
  const turn = async (draft: string) => {
    await composer.send(draft);
    await expect.poll(() => agent.prompts.at(-1)?.text).toContain(draft);
    await composer.idle();
  };
  await turn('One');
  await turn('Two');
  const [first, ...others] = agent.pids();
  expect(others).toEqual([]);
  process.kill(first!, 'SIGKILL');
  await expect.poll(() => isRunning(first!)).toBe(false);
  await turn('Three');
  expect(agent.prompts[2]).toMatchObject({
    sessionId: 'session-1',
    text: '[Sent with skillwright]\n\nThree',
  });
});
