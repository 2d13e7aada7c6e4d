import { expect, test } from 'vitest';
import { startMockModel } from '../support/mock-model.ts';
import { createWorld } from '../support/world.ts';
import { gemini, opencode } from './agents.ts';

test.for([
  { agent: opencode, chosen: 'thinker', sign: /plan mode (is )?active/i },
  { agent: gemini, chosen: 'gemini-2.5-pro', sign: /exit_plan_mode/ },
])('$agent.name takes the model and its plan mode from /model and /mode', async ({ agent, chosen, sign }) => {
  const engine = { type: 'acp', command: agent.command, timeoutSeconds: 120 };
  const world = createWorld({ '~/.config/skillwright/config.json': JSON.stringify({ engine }) });
  const model = await startMockModel(['Planned.']);
  await agent.setUp(world, model);
  const listed = await world.run(['run', '--model', chosen, '/model']);
  expect(listed.stdout).toContain(`${chosen} (in use)`);
  expect(await world.run(['run', '--resume', '--mode', 'plan', 'Go'])).toMatchObject({
    status: 0,
    stdout: 'Planned.\n',
  });
  expect(model.requests[0]!.model).toBe(chosen);
  expect(JSON.stringify(model.requests[0])).toMatch(sign);
});
