import { expect, test } from 'vitest';
import { COMPOSER, startComposer } from '../conversation/composer.ts';
import { inProject, SETTINGS, startTalk } from '../conversation/talk.ts';
import { startScriptedAgent } from '../support/scripted-agent.ts';
import { createWorld, type World } from '../support/world.ts';

async function startCockpits(world: World) {
  const editor = await startComposer(world);
  const page = () => editor.textOf(editor.shown.at(-1)!);
  return {
    ...editor,
    page,
    row: (word: string) =>
      page()
        .split('\n')
        .find((line) => line.startsWith(`| \`${word}\``)),
    /** Runs an action on the row that starts with a word. */
    async act(word: string, title: string) {
      const file = editor.shown.at(-1)!;
      await editor.type(file, page().replace(`| \`${word}\``, `‸$&`));
      await editor.choose(title, file);
    },
    async complete(text: string) {
      await editor.type(COMPOSER, `${text}‸`);
      const { items } = await editor.request('textDocument/completion', editor.at(COMPOSER));
      return items.map(({ label }) => label);
    },
  };
}

test('a row of /skills disables and enables its skill', async () => {
  const world = createWorld(inProject('audit', 'Audit.', 'agent: explorer'));
  const user = await startCockpits(world);
  await user.send('/skills');
  await user.act('audit', 'Disable audit');
  expect(user.row('audit')).toContain('disabled');
  expect(await user.complete('/skills enable ')).toEqual(['audit']);
  await user.act('audit', 'Enable audit');
  expect(user.row('audit')).toContain('enabled');
  await user.act('audit', 'Explain audit');
  expect(user.page()).toMatch(/^# audit\n[^]*\.agents\/skills\/audit\/SKILL\.md[^]*Line \d+: .*`agent`/);
});

test('a row of /mode sets it, and /tools follows; looking starts no conversation', async () => {
  const { world, ids } = await startTalk({}, [], { deny: ['Bash(rm:*)'] });
  const user = await startCockpits(world);
  for (const name of ['tokens', 'usage', 'model', 'help', 'tools']) await user.execute(name, {});
  expect(user.row('Bash')).toContain('asks, some denied');
  await user.close(user.shown.at(-1)!);
  await user.execute('mode', {});
  expect(ids()).toEqual([]);
  await user.act('full-auto', 'Use full-auto');
  expect([user.row('ask'), user.row('full-auto')].map((row) => row!.includes('in use'))).toEqual([
    false,
    true,
  ]);
  await user.execute('tools', {});
  expect(user.row('Bash')).toContain('allowed, some denied');
  expect(await user.complete('/resume ')).toEqual(ids());
});

test("/model lists an agent's models, and then the efforts of the chosen one", async () => {
  const world = createWorld();
  const agent = await startScriptedAgent(world, ['Done.']);
  world.write({
    [SETTINGS]: JSON.stringify({ engine: agent.engine, tiers: { deep: { model: 'thinker' } } }),
  });
  const user = await startCockpits(world);
  await user.execute('model', {});
  expect(user.row('p/plain')).toContain('in use, default');
  await user.act('p/thinker', 'Use p/thinker');
  await user.act('high', 'Use effort high');
  expect(user.page()).toContain('uses `p/thinker`, with effort `high`');
  await user.send('Go');
  await user.idle();
  expect(agent.prompts).toMatchObject([{ model: 'p/thinker', effort: 'high' }]);
  expect(await user.complete('/model p/')).toEqual(['p/plain', 'p/thinker']);
  expect(await user.complete('/model p/thinker ')).toEqual(['low', 'high']);
  expect(await user.execute('model', { arguments: 'deep' })).toMatchObject({ model: 'p/thinker' });
  expect(await user.execute('model', { arguments: 'absent' })).toMatchObject({
    error: { code: 'unsupported-policy' },
  });
});

test('/help runs the command of a row', async () => {
  const user = await startCockpits(createWorld());
  await user.execute('help', {});
  await user.act('/tokens', 'Run /tokens');
  expect(user.page()).toMatch(/A new conversation starts with about [\d,]+ tokens/);
});

test('the names after /skills wait for the index', async () => {
  const others = Array.from({ length: 1000 }, (_, index) => inProject(`other-${index}`, 'Other.'));
  const user = await startCockpits(createWorld(Object.assign(inProject('audit', 'Audit.'), ...others)));
  expect(await user.complete('/skills disable aud')).toEqual(['audit']);
});
