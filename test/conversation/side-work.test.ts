import { expect, onTestFinished, test } from 'vitest';
import { deskOf, type Seat } from '../../server/app/conversation/desk.ts';
import { estimateTokens } from '../../server/conversation/budget.ts';
import { BUNDLED_ROLES, GENERAL_ROLE } from '../../server/conversation/roles.ts';
import { createEngine } from '../../server/engines/index.ts';
import { NOBODY } from '../../server/prepare/user-interface.ts';
import { call, type Step } from '../support/mock-model.ts';
import { openWorkspace } from '../support/workspace.ts';
import { gate } from './composer.ts';
import { contentsOf, lastOf, startTalk } from './talk.ts';

/** A conversation in this process, as a command's handler gets it. */
async function takeSeat(script: Step[]) {
  const talk = await startTalk({}, script);
  const workspace = await openWorkspace(talk.world, { createEngine });
  const context = { workspace, currentFolder: workspace.project, ui: NOBODY };
  onTestFinished(() => deskOf(workspace).close(context));
  return { ...talk, ...((await deskOf(workspace).seat(context)) as Seat) };
}

test('an aside runs during a turn, and leaves the conversation as it is', async () => {
  const rest = gate();
  const { conversation, host, requests, records } = await takeSeat([
    { text: [rest.opened, 'Main.'] },
    'Aside.',
  ]);
  const turn = conversation.send(host, { text: 'one' });
  await expect.poll(() => requests).toHaveLength(1);
  const aside = await conversation.aside(host, { text: 'why', prompt: 'Why?', role: GENERAL_ROLE });
  rest.open();
  expect([aside, await turn]).toEqual(['Aside.', 'Main.'].map((text) => ({ ok: true, text })));
  expect(contentsOf(requests[1])).toEqual(['Why?']);
  expect(records().map(({ type }) => type)).toEqual(['start', 'prompt', 'reply', 'end']);
});

test('a delegated turn has its grants, and its presented result joins the conversation', async () => {
  const { conversation, host, requests, transcript } = await takeSeat([
    call('Bash', { command: 'pwd' }),
    '{"raw": 1}',
  ]);
  const request = {
    text: '/check',
    prompt: 'Check.',
    role: BUNDLED_ROLES.verifier,
    grants: [{ tool: 'Bash' }],
  };
  const result = await conversation.delegate(host, request, (raw) => ({
    reply: 'One finding.',
    context: raw,
  }));
  await conversation.send(host, { text: 'Fix it.' });
  expect(result).toEqual({ ok: true, text: '{"raw": 1}' });
  expect(lastOf(requests[1])).toMatch(/project$/);
  expect(contentsOf(requests[2]).slice(1)).toEqual(['{"raw": 1}', 'One finding.', 'Fix it.']);
  expect(transcript()).not.toContain('raw');
});

test("a conversation's preferences replace the settings, and its usage adds up", async () => {
  const { conversation, host, requests, world } = await takeSeat([call('Bash', { command: 'touch x' })]);
  const { engine } = (await host.engine()) as never;
  const before = estimateTokens(conversation.contextFor(host, engine));
  conversation.preferences = { mode: 'full-auto', model: 'other' };
  await conversation.send(host, { text: 'Go.' });
  expect([requests[0]!.model, world.exists('x')]).toEqual(['other', true]);
  expect(conversation.history.usage).toMatchObject({ inputTokens: 200, outputTokens: 20, usedTokens: 110 });
  expect(estimateTokens(conversation.contextFor(host, engine))).toBeGreaterThan(before);
});
