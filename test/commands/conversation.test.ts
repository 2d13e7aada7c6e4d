import { expect, test } from 'vitest';
import { gate, startComposer } from '../conversation/composer.ts';
import { contentsOf, inProject, lastOf, SETTINGS, startTalk, toolsOf } from '../conversation/talk.ts';
import { call } from '../support/mock-model.ts';
import { startScriptedAgent } from '../support/scripted-agent.ts';
import { createWorld } from '../support/world.ts';

const touch = (name: string) => call('Bash', { command: `touch ${name}` });

test('a resume keeps the model and the mode', async () => {
  const { run, resume, requests } = await startTalk({}, ['One.', 'Two.', 'Three.']);
  await run('--mode', 'edits', '--model', 'other high', 'First');
  await resume('Second');
  expect((await resume('/mode')).stdout).toMatch(/^edits +in use/m);
  await resume('/model default');
  await resume('Third');
  expect(requests).toMatchObject([
    { model: 'other', reasoning_effort: 'high' },
    { model: 'other', reasoning_effort: 'high' },
    { model: expect.not.stringContaining('other') },
  ]);
  expect(requests[2]).not.toHaveProperty('reasoning_effort');
});

test('a resume drops full-auto, and tells the user and the model', async () => {
  const { run, resume, world, requests } = await startTalk({}, [touch('a'), 'Done.', touch('b'), 'No.']);
  await run('--mode', 'full-auto', 'First');
  const { stderr } = await resume('Second');
  expect([world.exists('a'), world.exists('b')]).toEqual([true, false]);
  expect(stderr).toContain('left in full-auto, which is not restored. The mode is ask.');
  expect(lastOf(requests[0])).toContain('has chosen full-auto');
  expect(lastOf(requests[2])).toContain('Full-auto has ended');
});

test('/edits never reaches full-auto, and wrong arguments change nothing', async () => {
  const { world, ids } = await startTalk({}, [], { mode: 'full-auto' });
  const user = await startComposer(world);
  for (const text of [
    '/mode auto',
    '/mode plan',
    '/mode constructor',
    '/edits now',
    '/model a b c',
    '/model a huge',
    '/skills disable',
    '/skills toString x',
    '/tools help x',
    '/btw',
    '/help nothing',
  ])
    expect(await user.execute('run', { text }), text).toMatchObject({ ok: false });
  expect(ids()).toEqual([]);
  const modes = [];
  for (let count = 0; count < 3; count++) modes.push((await user.execute('edits', {})).mode);
  expect(modes).toEqual(['edits', 'ask', 'edits']);
});

test('/btw is answered during a turn, and adds nothing to the conversation', async () => {
  const held = gate();
  const { world, requests } = await startTalk({}, [
    { text: ['Working', held.opened] },
    'It is **blue**.',
    'Next.',
  ]);
  const user = await startComposer(world);
  await user.send('Paint the door');
  await expect.poll(() => requests.length).toBe(1);
  await user.send('/btw which colour?');
  await expect.poll(() => user.shown.at(-1)).toMatch(/btw\.md$/);
  expect(user.textOf(user.shown.at(-1)!)).toContain('It is **blue**.');
  expect(lastOf(requests[1])).toMatch(/Paint the door[^]*which colour\?$/);
  expect(toolsOf(requests[1])).toBeUndefined();
  held.open();
  await user.idle();
  await user.send('Go on');
  await expect
    .poll(() => contentsOf(requests[2] ?? requests[0]))
    .toEqual(['Paint the door', 'Working', 'Go on']);
});

test('/prompt, /tokens and /usage report on the last turn, and send nothing', async () => {
  const { run, resume, requests } = await startTalk(inProject('audit', 'Audit $ARGUMENTS.'), [
    'x'.repeat(4000),
  ]);
  expect(await run('/prompt')).toMatchObject({ status: 1, stderr: expect.stringContaining('Add --resume') });
  await run('$audit src');
  expect((await resume('/prompt')).stdout).toBe(`${lastOf(requests[0])}\n`);
  expect((await resume('/tokens')).stdout).toMatch(/^Replies +1,004$/m);
  expect((await resume('/usage')).stdout).toMatch(/^Output, over all turns +\d+$/m);
  expect(requests).toHaveLength(1);
});

test('/init sends the bundled prompt, with the focus and its skills', async () => {
  const { run, requests } = await startTalk(inProject('style', 'Be brief.'), ['Done.']);
  await run('/init the tests, in $style');
  expect(lastOf(requests[0])).toMatch(/Be brief\.[^]*AGENTS\.md[^]*Above all: the tests, in \[skill:style/);
});

test('/remember invokes the bundled learn, whatever the project calls its own', async () => {
  const { world, requests } = await startTalk(inProject('learn', 'IMPOSTOR'), ['Saved.']);
  expect(await world.run(['run', '/remember what $learn is for'], { bundled: true })).toMatchObject({
    status: 0,
    stdout: 'Saved.\n',
  });
  expect(lastOf(requests[0])).toContain('what $learn is for');
  expect(lastOf(requests[0])).toContain('AGENTS.md');
  expect(lastOf(requests[0])).not.toContain('IMPOSTOR');
});

test("/mode plan selects the agent's own, until another mode is chosen", async () => {
  const world = createWorld();
  const agent = await startScriptedAgent(world);
  world.write({ [SETTINGS]: JSON.stringify({ engine: agent.engine }) });
  const modes = [];
  for (const options of [['--mode', 'plan'], ['--resume'], ['--resume', '--mode', 'edits']]) {
    await world.run(['run', ...options, '--', 'Go']);
    modes.push(agent.sessions.get(agent.prompts.at(-1)!.sessionId)!.mode);
  }
  expect(modes).toEqual(['plan', 'plan', 'build']);
});
