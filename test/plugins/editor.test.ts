import { expect, test } from 'vitest';
import { COMPOSER, startComposer } from '../conversation/composer.ts';
import { hooksOf, lastOf, printing, startTalk } from '../conversation/talk.ts';
import { call } from '../support/mock-model.ts';
import { activating, below, INSTALLED, kit, manifest, MANIFEST, pluginWorld, saying } from './setup.ts';

async function open(world) {
  const editor = await startComposer(world);
  return {
    ...editor,
    async complete(typed: string) {
      await editor.type(COMPOSER, `${typed}‸`);
      const found = await editor.request<{ items: { label: string }[] } | null>(
        'textDocument/completion',
        editor.at(COMPOSER),
      );
      return found?.items.map(({ label }) => label) ?? [];
    },
  };
}

test('a plugin is installed from a composer, and managed from its row of the cockpit', async () => {
  const world = pluginWorld(below('~/.agents/plugins/broken', { [MANIFEST]: '[]' }));
  world.publish({ ...kit(), ...saying('HOOKED') });
  const editor = await open(world);
  await editor.send('/plugin install acme/kit');
  await editor.execute('plugin');
  const cockpit = editor.shown[0]!;
  const row = () => /^\| `kit`.*/m.exec(editor.textOf(cockpit))![0];
  const choose = async (title: string) => {
    await editor.type(cockpit, editor.textOf(cockpit).replace('| `kit`', '| ‸`kit`'));
    await editor.choose(title, cockpit);
  };
  expect(editor.textOf(cockpit)).toMatch(/`broken`: warning.*must be a JSON object/);

  editor.answers.push('Cancel', 'Enable without hooks', 'Allow');
  await choose('Enable kit');
  expect(editor.questions[0]!.choices).toEqual(['Cancel', 'Enable without hooks', 'Enable with hooks']);
  expect(editor.textOf(editor.shown[1]!)).toContain('hooks/say.sh');
  expect(row()).toMatch(/disabled/);
  await choose('Enable kit');
  expect(row()).toMatch(/enabled .* off /);
  expect(await editor.complete('$kit:')).toEqual(['kit:plan']);
  await choose('Review its hooks');
  expect(row()).toMatch(/enabled .* on /);
  expect(await editor.execute('prepare', { text: 'Hi.' })).toMatchObject({
    prompt: expect.stringContaining('HOOKED'),
  });
  await choose('Remove kit');
  expect(editor.textOf(cockpit)).not.toContain('`kit`');
  expect(await editor.complete('$kit:')).toEqual([]);
});

test("another process's changes show at once", async () => {
  const world = pluginWorld();
  world.publish({ ...kit(), ...saying('HOOKED') });
  const editor = await open(world);
  await editor.execute('plugin');
  const cockpit = () => editor.textOf(editor.shown[0]!);
  const skills = () => editor.complete('$kit:');
  await world.plugin('install', 'acme/kit');
  await expect.poll(cockpit).toMatch(/`kit`.*disabled/);
  await world.plugin('enable', 'kit', '--yes');
  await expect.poll(skills).toEqual(['kit:plan']);
  await world.plugin('hooks', 'kit', 'off');
  await expect.poll(cockpit).toMatch(/enabled .* off /);
  world.write(below(INSTALLED, manifest({ skills: [] })));
  await expect.poll(skills).toEqual([]);
  world.write(below(INSTALLED, manifest()));
  await expect.poll(skills).toEqual(['kit:plan']);
  await world.plugin('remove', 'kit', '--yes');
  await expect.poll(skills).toEqual([]);
  await expect.poll(cockpit).toContain('No plugin is installed');
});

test('pending consent is announced at the start, and arguments complete by position', async () => {
  const world = pluginWorld({
    ...below(INSTALLED, { ...kit(), ...saying('HOOKED') }),
    ...below('.agents/plugins/ours', kit({ name: 'ours' })),
    ...activating({ kit: INSTALLED }),
  });
  const editor = await open(world);
  await expect.poll(() => editor.messages).toEqual([expect.stringContaining('/plugin hooks kit on')]);
  expect(await editor.complete('/plugin ')).toContain('install');
  expect((await editor.complete('/plugin enable ')).sort()).toEqual(['kit', 'ours']);
  for (const words of ['disable', 'update', 'uninstall', 'hooks', 'hooks enable'])
    expect(await editor.complete(`/plugin ${words} `)).toEqual(['kit']);
  expect((await editor.complete('/plugin hooks kit ')).sort()).toEqual(['off', 'on']);
  expect(await editor.complete('/plugin install ')).toEqual([]);
});

test('a plugin that is enabled in mid-conversation reaches the model', async () => {
  const script = ['One.', call('Skill', { name: 'kit:plan' }), 'Two.'];
  const { world, requests } = await startTalk(below(INSTALLED, kit()), script);
  const editor = await open(world);
  await editor.send('Hello.');
  await editor.idle();
  await editor.send('/plugin enable kit');
  await expect.poll(() => editor.messages).toContain('Enabled kit in this workspace: 1 skill.');
  await editor.send('Go on.');
  await expect.poll(() => requests).toHaveLength(3);
  expect(requests.map((request) => JSON.stringify(request).includes('kit:plan'))).toEqual([
    false,
    true,
    true,
  ]);
  expect(lastOf(requests[2])).toContain('Plan it.');
});

test("a plugin's SessionStart hook adds to the first request", async () => {
  const hooks = hooksOf({ 'SessionStart:startup|clear': printing({ additionalContext: 'HOOKED' }) });
  const { requests, run } = await startTalk(below(INSTALLED, kit({ hooks })), ['One.']);
  await run('/plugin enable kit --yes');
  await run('Hello.');
  expect(JSON.stringify(requests[0])).toContain('HOOKED');
});

test("a prefixed name in an installed plugin's prose leads to its skill", async () => {
  const world = pluginWorld({
    ...below(INSTALLED, kit({}, { draft: 'Then use kit:ship to finish.', ship: 'Ship it.' })),
    ...activating({ kit: INSTALLED }),
  });
  const editor = await open(world);
  const file = `${INSTALLED}/skills/draft/SKILL.md`;
  await editor.type(file, world.read(file).replace('kit:ship', 'kit:sh‸ip'));
  const definition = async () =>
    JSON.stringify(await editor.request('textDocument/definition', editor.at(file)));
  await expect.poll(definition).toContain(world.uriOf(`${INSTALLED}/skills/ship/SKILL.md`));
  await expect.poll(() => editor.rules(file)).toEqual([]);
});
