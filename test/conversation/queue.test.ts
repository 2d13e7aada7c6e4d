import { once } from 'node:events';
import { expect, test } from 'vitest';
import { COMPOSER, gate, SEPARATOR, startComposer } from './composer.ts';
import { contentsOf, inProject, lastOf, own, ownHooks, printing, startTalk, systemOf } from './talk.ts';

test('the queue is visible, editable, first in first out, and prepared at its turn', async () => {
  const first = gate();
  const { world, requests } = await startTalk(own('a', 'Old.'), [{ text: [first.opened, 'One.'] }]);
  const editor = await startComposer(world);
  await editor.send('first');
  for (const draft of ['second', '$a third', 'fourth'])
    expect(await editor.send(draft)).toMatchObject({ queued: true });
  const notes = () =>
    editor.diagnostics(COMPOSER)!.map(({ range, message }) => `${range.start.line} ${message}`);
  await expect
    .poll(notes)
    .toEqual(['4 Queued, in place 1.', '8 Queued, in place 2.', '12 Queued, in place 3.']);

  await editor.type(COMPOSER, editor.text().replace('fourth', 'fou‸rth'));
  await editor.choose('Remove from the queue');
  await editor.type(COMPOSER, editor.text().replace('second', 'second, edited‸'));
  await expect.poll(() => notes()[0]).toContain('Edited since');
  await editor.choose('Send (update the queue)');
  // The namesake does not take over the entry, which is bound to its source.
  world.write({ ...own('a', 'New.'), ...inProject('a', 'Namesake.') });
  first.open();
  await expect.poll(notes).toEqual([]);
  await expect.poll(() => requests).toHaveLength(3);
  await editor.idle();
  expect(requests.map(lastOf)).toEqual([
    'first',
    expect.stringMatching(/second, edited$/),
    expect.stringMatching(/New\.\n\nARGUMENTS: third$/),
  ]);
});

test('Stop cancels the request, and keeps what had come and the queue, also across a kill', async () => {
  const talk = await startTalk({}, [{ text: 'Half\n', fault: 'hang' }]);
  const editor = await startComposer(talk.world);
  const { transcript } = await editor.send('first');
  await editor.send('second');
  await expect.poll(() => editor.textOf(transcript)).toContain('Half');
  expect(await editor.execute('stop', { uri: talk.world.uriOf(transcript) })).toMatchObject({
    stopped: true,
  });
  await expect.poll(() => talk.model.exchanges[0]!.isClosed).toBe(true);
  await expect.poll(() => editor.messages.join()).toContain('The queue (1) waits');
  expect(talk.requests).toHaveLength(1);

  editor.server.kill('SIGKILL');
  await once(editor.server, 'exit');
  talk.world.write({ ...inProject('late'), [COMPOSER]: editor.text() });
  const again = await startComposer(talk.world);
  await again.type(COMPOSER);
  await again.send('third');
  await expect.poll(() => again.messages.join()).toContain('still queued');
  expect(talk.requests.map(contentsOf)[1]).toEqual(['first', 'Half\n', expect.stringMatching(/third$/)]);
  await again.execute('run', { text: '/queue send' });
  await expect.poll(() => talk.requests.map(lastOf)[2]).toBe('second');
  expect(systemOf(talk.requests[1])).toBe(systemOf(talk.requests[0]));
});

test('a failure keeps the draft and the queue, and both can be sent again', async () => {
  const first = gate();
  const { world, requests } = await startTalk({}, [
    () => first.opened.then(() => ({ status: 429 })),
    'One.',
    { status: 500 },
  ]);
  const editor = await startComposer(world);
  await editor.send('first');
  await editor.send('second');
  first.open();
  await expect.poll(() => editor.messages.join()).toContain('HTTP 429');
  await editor.type(COMPOSER, `${editor.text()}‸`);
  await editor.choose('Send the last draft again');
  await expect.poll(() => editor.messages.join()).toContain('HTTP 500');
  await expect.poll(() => editor.rules(COMPOSER)).toEqual(['queued']);
  await editor.execute('queue', { arguments: 'send' });
  await expect.poll(() => requests).toHaveLength(4);
  expect(contentsOf(requests[3])).toEqual(['first', 'One.', 'second']);
  expect(editor.text().split(SEPARATOR)).toHaveLength(3);
});

test('a new draft that comes to stand where a queued one stood does not replace it', async () => {
  const first = gate();
  const { world, requests } = await startTalk({}, [{ text: [first.opened, 'One.'] }]);
  const editor = await startComposer(world);
  await editor.send('first');
  await editor.send('second');
  await editor.type(COMPOSER, editor.text().replace(/^[^]*(?=second)/, ''));
  await editor.send('third');
  first.open();
  await expect.poll(() => requests.map(lastOf)).toEqual(['first', 'second', 'third']);
});

test('a queued draft that was edited and saved is not sent as it used to be', async () => {
  const first = gate();
  const { world, requests } = await startTalk({}, [{ text: [first.opened, 'One.'] }]);
  const editor = await startComposer(world);
  await editor.send('first');
  await editor.send('delete everything');
  await editor.type(COMPOSER, editor.text().replace('everything', 'nothing‸'));
  await editor.save(COMPOSER);
  await editor.titles();
  first.open();
  await expect.poll(() => editor.messages.join()).toContain('has been edited');
  expect(requests.map(lastOf)).toEqual(['first']);
});

test('what SessionStart added outlasts a first turn that got no answer, and is said once', async () => {
  const hooks = ownHooks({ SessionStart: printing({ additionalContext: 'House rules.' }) });
  const { world, requests } = await startTalk(hooks, [{ fault: 'end' }]);
  const editor = await startComposer(world);
  for (const draft of ['first', 'second', 'third']) {
    await editor.send(draft);
    await editor.idle();
  }
  expect(contentsOf(requests[2])).toEqual([
    expect.stringMatching(/House rules\.[^]*second$/),
    'Done.',
    'third',
  ]);
});
