import { expect, test } from 'vitest';
import { PROFILES, startEditor } from '../support/editor.ts';
import { call } from '../support/mock-model.ts';
import { createWorld } from '../support/world.ts';
import { COMPOSER, gate, SEPARATOR, startComposer } from './composer.ts';
import { contentsOf, inProject, lastOf, own, SETTINGS, startTalk, systemOf } from './talk.ts';

test.each(PROFILES)(
  '%s: Send returns at once, and the reply streams into the open transcript in whole lines',
  async (profile) => {
    const rest = gate();
    const talk = await startTalk(own('a', 'Body.'), [
      { text: ['First line.\nSec', rest.opened, 'ond $a line.'] },
    ]);
    const editor = await startComposer(talk.world, profile);
    await editor.type(COMPOSER, '$a go‸');
    const { transcript } = await editor.choose('Send');
    await expect.poll(() => editor.shown.length > 0 && editor.textOf(transcript)).toMatch(/First line\.\n$/);
    expect(editor.text()).toBe(`$a go\n\n${SEPARATOR}\n\n`);
    expect(await editor.titles(transcript)).toEqual(['Stop']);
    const onDisk = talk.transcript();

    await editor.type(COMPOSER, `${editor.text()}Still typing`);
    rest.open();
    await expect
      .poll(() => editor.textOf(transcript))
      .toMatch(/## Reply\n\nFirst line\.\nSecond \$a line\.\n\n$/);
    expect(editor.edits.filter(({ newText }) => !newText.endsWith('\n'))).toEqual([]);
    expect(editor.diagnostics(transcript) ?? []).toEqual([]);
    expect(talk.transcript()).toBe(onDisk);
    const whole = editor.textOf(transcript);
    await editor.close(transcript);
    await expect.poll(talk.transcript).toBe(whole);
  },
);

test('an approval puts Deny first, and shows a long command whole', async () => {
  const script = ['touch a', 'touch b', `touch c # ${'x'.repeat(200)}\ntouch d`].map((command) =>
    call('Bash', { command }),
  );
  const { world, requests } = await startTalk({}, script);
  const editor = await startComposer(world);
  editor.answers.push('Deny', 'Allow');
  await editor.send('Go.');
  await expect.poll(() => requests).toHaveLength(4);
  expect(editor.questions[0]).toEqual({
    message: 'mock asks to use Bash: touch a',
    choices: ['Deny', 'Allow'],
  });
  expect(editor.textOf(editor.shown.at(-1)!)).toContain('\ntouch d\n');
  expect(['a', 'b', 'c', 'd'].filter(world.exists)).toEqual(['b']);
});

test('without showMessageRequest an approval is a diagnostic with actions, which Stop withdraws', async () => {
  const { world, requests } = await startTalk(
    {},
    ['touch a', 'touch b'].map((command) => call('Bash', { command })),
  );
  const editor = await startComposer(world, 'helix');
  await editor.send('Go.');
  const asked = () =>
    editor
      .diagnostics(COMPOSER)
      ?.map(({ message }) => message)
      .join();
  await expect.poll(asked).toContain('touch a');
  expect((await editor.titles()).slice(0, 2)).toEqual(
    [/^Deny/, /^Allow/].map((each) => expect.stringMatching(each)),
  );
  await editor.choose('Allow');
  await expect.poll(asked).toContain('touch b');
  await editor.choose('Stop');
  await expect.poll(asked).toBe('');
  expect([['a', 'b'].filter(world.exists), requests.length]).toEqual([['a'], 2]);
});

test.each(['unsaved', 'saved'])('a draft that changes during preparation is not sent: %s', async (state) => {
  const slow = own('slow', '!`touch ~/begun; until [ -e ~/go ]; do sleep 0.02; done`', 'allowed-tools: Bash');
  const { world, requests } = await startTalk(slow);
  const editor = await startComposer(world);
  await editor.type(COMPOSER, '$slow one‸');
  await editor.choose('Send');
  await expect.poll(() => world.exists('~/begun')).toBe(true);
  expect(await editor.choose('Send')).toMatchObject({ error: { code: 'busy' } });
  await editor.type(COMPOSER, '$slow two‸');
  if (state === 'saved') await editor.save(COMPOSER);
  await editor.titles();
  world.write({ '~/go': '' });
  await expect.poll(() => editor.messages.join()).toContain('nothing was sent');
  expect([requests, editor.text()]).toEqual([[], '$slow two']);
});

test('commands work from a composer, and an unknown one stays a draft', async () => {
  const talk = await startTalk();
  const editor = await startComposer(talk.world);
  const { conversation } = await editor.send('one');
  await editor.idle();
  expect(await talk.resume('From outside.')).toMatchObject({
    stderr: expect.stringContaining('another process'),
  });
  await editor.send('/new');
  await editor.send('two');
  await editor.idle();
  await editor.send(`/resume ${conversation}`);
  await editor.send('three');
  await editor.idle();
  expect(talk.requests.map(contentsOf)).toEqual([['one'], ['two'], ['one', 'Done.', 'three']]);
  await editor.type(COMPOSER, `${editor.text()}/claer‸`);
  expect(await editor.choose('Send')).toMatchObject({ error: { code: 'unknown-command' } });
  expect(editor.text()).toMatch(/claer$/);
});

test('/new takes the catalog as it is on disk at that moment', async () => {
  const { world, requests } = await startTalk(inProject('a'), [], { catalogUpdates: false });
  const editor = await startComposer(world);
  await editor.send('one');
  await editor.idle();
  world.write(inProject('b'));
  await editor.execute('new');
  await editor.send('two');
  await expect
    .poll(() => requests.map((request) => systemOf(request).match(/^- \w/gm)))
    .toEqual([['- a'], ['- a', '- b']]);
});

test('a path notice counts as given only once a request has carried it', async () => {
  const touch = call('Bash', { command: 'cat a.py' });
  const script = [touch, { status: 500 }, touch, touch];
  const { world, requests } = await startTalk(own('python', 'Types.', 'paths: "*.py"'), script);
  const editor = await startComposer(world);
  await editor.send('one');
  await editor.idle();
  await editor.send('two');
  await expect.poll(() => requests).toHaveLength(5);
  expect(requests.map((request) => lastOf(request).includes('<skill-notice>'))).toEqual([
    false,
    true,
    false,
    true,
    false,
  ]);
});

test('"Implement this file with…" opens a composer for the file', async () => {
  const { world, requests } = await startTalk({ ...own('a', 'Body.'), 'docs/plan.md': 'Step 1.' });
  const editor = await startComposer(world);
  await editor.titles();
  await editor.type('docs/plan.md', 'Step 1, unsaved.');
  await editor.choose('Implement this file with', 'docs/plan.md');
  await expect.poll(() => editor.shown).toHaveLength(1);
  const [composer] = editor.shown;
  await editor.type(composer!, `${editor.textOf(composer!)}$a‸`);
  await editor.choose('Send', composer);
  await expect.poll(() => requests).toHaveLength(1);
  expect(lastOf(requests[0])).toMatch(/Body\.[^]*docs\/plan\.md[^]*Step 1, unsaved\./);
});

test('with no engine, Send shows the prompt and offers an agent, keeping the other settings', async () => {
  const world = createWorld({ ...own('a', 'Body.'), '~/bin/opencode': '', [SETTINGS]: '{"mode": "edits"}' });
  world.env.PATH = world.pathOf('~/bin');
  const editor = await startComposer(world);
  editor.answers.push('Use opencode');
  await editor.type(COMPOSER, '$a‸');
  await editor.choose('Send');
  await expect.poll(() => editor.messages.join()).toContain('Send again');
  expect(editor.textOf(editor.shown[0]!)).toContain('Body.');
  expect(JSON.parse(world.read(SETTINGS))).toEqual({
    mode: 'edits',
    engine: { type: 'acp', command: ['opencode', 'acp'] },
  });
  expect(editor.text()).toBe('$a');
});

test('check and editing load neither the conversation nor an engine', async () => {
  const preload = `const fs = require('fs'), read = fs.readFileSync;
    fs.readFileSync = (file, ...rest) => {
      if (/dist.*\\.cjs$/.test(file)) fs.appendFileSync(process.env.HOME + '/loaded', read(file));
      return read(file, ...rest);
    };`;
  const { world, run } = await startTalk({ ...inProject('a'), [COMPOSER]: '$a', '~/preload.cjs': preload });
  world.env.NODE_OPTIONS = `--require ${world.pathOf('~/preload.cjs')}`;
  const marks = ['X-Stainless-Lang', 'session/request_permission', 'log.jsonl'];
  const loaded = () => marks.filter((mark) => world.read('~/loaded').includes(mark));
  await world.run(['check']);
  const editor = await startEditor(world);
  await editor.type(COMPOSER, '$a‸');
  for (const method of ['completion', 'hover'])
    await editor.request(`textDocument/${method}`, editor.at(COMPOSER));
  await editor.actions(COMPOSER);
  await editor.execute('plan', { text: '$a' });
  expect(loaded()).toEqual([]);
  await run('Hi.');
  expect(loaded()).toEqual(['X-Stainless-Lang', 'log.jsonl']);
});
