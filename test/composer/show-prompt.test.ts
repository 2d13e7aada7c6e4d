import { expect, test } from 'vitest';
import { COMPOSER, startComposer } from '../conversation/composer.ts';
import { inProject, lastOf, own, ownHooks, startTalk } from '../conversation/talk.ts';

const COUNTING = [
  'Run !`echo x >> "$HOME/runs"; wc -l < "$HOME/runs"` for $ARGUMENTS',
  'allowed-tools: Bash',
] as const;

test('the title says whether commands will run, and neither asking for it nor Show plan runs one', async () => {
  const talk = await startTalk({ ...own('count', ...COUNTING), ...own('quiet') }, []);
  const editor = await startComposer(talk.world);
  await editor.type(COMPOSER, '$count a‸');
  await editor.choose('Show plan');
  expect(await editor.titles()).toContain('Show prompt (runs commands)');
  await editor.type(COMPOSER, '$quiet a‸');
  expect(await editor.titles()).toContain('Show prompt');
  talk.world.write(ownHooks({ UserPromptSubmit: 'true' }));
  await expect.poll(editor.titles).toContain('Show prompt (runs commands)');
  expect(talk.world.exists('~/runs')).toBe(false);
});

test('one Send uses the prompt that was shown, unless the draft or a source has changed', async () => {
  const talk = await startTalk(own('count', ...COUNTING), ['One.', 'Two.', 'Three.', 'Four.']);
  const editor = await startComposer(talk.world);
  const show = async (draft: string) => {
    const before = editor.text();
    await editor.type(COMPOSER, `${before}${draft}‸`);
    await editor.execute('showPrompt', { uri: talk.world.uriOf(COMPOSER) });
    await editor.type(COMPOSER, before);
  };
  const send = async (draft: string) => {
    await editor.send(draft);
    await editor.idle();
    return lastOf(talk.model.requests.at(-1));
  };

  await show('$count a');
  expect(talk.world.read(editor.shown[0]!)).toContain('Run 1 for a');
  expect(await send('$count a')).toContain('Run 1 for a');
  expect(await send('$count a')).toContain('Run 2 for a');
  await show('$count a');
  expect(await send('$count b')).toContain('Run 4 for b');
  await show('$count a');
  talk.world.write(own('count', `${COUNTING[0]}!`, COUNTING[1]));
  expect(await send('$count a')).toContain('Run 6 for a!');
});

test('a shown prompt is not sent once trust has been withdrawn', async () => {
  const talk = await startTalk(inProject('count', ...COUNTING), ['One.']);
  await talk.world.run(['trust', '--yes']);
  const editor = await startComposer(talk.world);
  await editor.type(COMPOSER, '$count a‸');
  await editor.choose('Show prompt');
  await talk.world.run(['trust', '--revoke']);
  await editor.choose('Send');
  await expect.poll(() => editor.messages.join()).toMatch(/not trusted/);
  expect(talk.model.requests).toEqual([]);
});
