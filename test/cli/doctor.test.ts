import { expect, test } from 'vitest';
import { createWorld, skill } from '../support/world.ts';

const USER = '~/.config/skillwright/config.json';

test('a sound set-up passes, and says what is in use', async () => {
  const world = createWorld({
    '.agents/skills/a/SKILL.md': skill('a', '!`date`', 'allowed-tools: Bash(date)'),
    'skills/b/SKILL.md': skill('b'),
  });
  const { status, stdout } = await world.run(['doctor']);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /parsed by satteri[^]*\.agents\/skills \(local-agents\): 1 [^]*1 outside[^]*0 of the 1[^]*None is set/,
  );
  await world.run(['trust', '--yes']);
  expect((await world.run(['doctor'])).stdout).toMatch(/trust +ok +Trusted files: 1 of the 1/);
  expect(world.exists('.skillwright')).toBe(false);
});

test('each fault is named, also where the settings are wrong', async () => {
  const world = createWorld({
    '.skillwright/config.json': '{"hosts": ["nobody"]}',
    [USER]: JSON.stringify({ roots: ['~/gone'], engine: { type: 'acp', command: ['no-such-agent'] } }),
    '.agents/skills/a/SKILL.md': 'No header.',
  });
  const { status, stdout } = await world.run(['doctor', '--json']);
  const problems = JSON.parse(stdout).checks.filter((check) => check.status === 'problem');
  expect(status).toBe(1);
  expect(problems.map(({ topic, message }) => `${topic}: ${message}`)).toEqual([
    expect.stringMatching(/^settings: .*config\.json: "hosts\.0"/),
    expect.stringMatching(/^roots: ~\/gone /),
    expect.stringMatching(/^roots: \.agents\/skills\/a\/SKILL\.md .*does not load/),
    expect.stringMatching(/^engine: .*no-such-agent/),
  ]);
});

test('a missing key is a fault, and no secret is printed', async () => {
  const engine = {
    type: 'openai',
    baseUrl: 'http://127.0.0.1:9/v1?k=hunter2',
    model: 'm',
    apiKeyEnv: 'KEY',
  };
  const world = createWorld({ [USER]: JSON.stringify({ engine }) });
  expect(await world.run(['doctor'])).toMatchObject({ status: 1, stdout: expect.stringContaining('KEY') });
  const { status, stdout } = await world.run(['doctor'], { env: { KEY: 'hunter2' } });
  expect(status).toBe(0);
  expect(stdout).not.toContain('hunter2');
});
