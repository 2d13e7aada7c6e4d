import { expect, test } from 'vitest';
import { createWorld, skill, skillsIn } from '../support/world.ts';
import { connect } from './client.ts';

const at = (name: string, ...rest: string[]) => ({
  [`.agents/skills/${name}/SKILL.md`]: skill(name, ...rest),
});

const TREE = {
  ...skillsIn('.agents/skills', {
    review: 'Review $ARGUMENTS with !$style',
    style: 'STYLE',
    launder: '!$manual',
  }),
  ...at('manual', 'MANUAL $ARGUMENTS', 'disable-model-invocation: true', 'argument-hint: "[env]"'),
  ...at('quiet', 'QUIET', 'user-invocable: false'),
};

test('the Skill tool gives what `prepare` gives a model, and carries the roster', async () => {
  const world = createWorld(TREE);
  const { client, call } = await connect(world);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['Skill', 'ListSkills', 'Read']);
  expect(tools[0]!.description!.match(/^- \w+/gm)).toEqual(['- quiet', '- review', '- style']);
  expect(client.getInstructions()).toContain('ListSkills(query)');

  const given = ['prepare', '--origin', 'model', '--skill', 'review', '--arguments=src $manual', '--json'];
  const { prompt } = await world.json(given);
  expect(prompt).toMatch(/STYLE[^]*Review src \$manual with \[skill:style -- attached\]/);
  expect(await call('Skill', { name: 'review', arguments: 'src $manual' })).toEqual({ text: prompt });
  const [address] = /skill:\/\/style@\w+/.exec(prompt)!;
  expect((await call('Read', { path: address })).text).toBe(world.read('.agents/skills/style/SKILL.md'));
  expect((await call('ListSkills', { query: 'qui' })).text).toMatch(/^- quiet: /);
});

test('tools have model origin and prompts have user origin', async () => {
  const { client, call, prompt } = await connect(createWorld(TREE));
  const { prompts } = await client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual(['launder', 'manual', 'review', 'style']);
  expect(prompts[1]!.arguments).toEqual([{ name: 'arguments', description: '[env]', required: false }]);
  expect(await prompt('manual', 'prod $style')).toMatch(/^Skill source: \S+\n\nMANUAL prod \$style$/);
  expect(await prompt('launder')).toContain('MANUAL');
  for (const name of ['quiet', 'nothing']) await expect(prompt(name)).rejects.toMatchObject({ code: -32602 });
  await expect(client.getPrompt({ name: 'manual', arguments: { env: 'x' } })).rejects.toThrow('`env`');

  for (const name of ['manual', 'launder']) {
    expect(await call('Skill', { name })).toEqual({
      isError: true,
      text: expect.stringMatching(/^not-invocable/),
    });
  }
  expect((await call('Skill', { name: 'reviw' })).text).toMatch(/^unknown-skill.*Did you mean `review`/);
  await expect(call('Bash', { command: 'true' })).rejects.toMatchObject({ code: -32602 });
});

test("a project's injection runs only once the user has trusted it", async () => {
  const world = createWorld(at('stamp', 'Made: !`touch made`', 'allowed-tools: Bash(touch *)'));
  const { call, prompt } = await connect(world);
  expect((await call('Skill', { name: 'stamp' })).text).toMatch(/^injection-denied/);
  await expect(prompt('stamp')).rejects.toThrow('injection-denied');
  expect(world.exists('made')).toBe(false);
  await world.run(['trust', '--yes']);
  expect((await call('Skill', { name: 'stamp' })).isError).toBeUndefined();
  expect(world.exists('made')).toBe(true);
});

test('a fork is handed over with a note, a restriction is refused, and ignored policy is logged', async () => {
  const { call, prompt, log } = await connect(
    createWorld({
      ...at('forked', 'FORKED', 'context: fork'),
      ...at('narrow', 'NARROW', 'ptc-primitives: [Read]'),
      ...at('tuned', 'TUNED', 'model: big'),
    }),
  );
  expect((await call('Skill', { name: 'forked' })).text).toMatch(
    /^This skill is meant to run in a context[^]*FORKED$/,
  );
  expect((await call('Skill', { name: 'narrow' })).text).toMatch(/^cannot-enforce/);
  await expect(prompt('narrow')).rejects.toThrow('cannot-enforce');
  expect((await call('Skill', { name: 'tuned' })).text).toMatch(/^Skill source: \S+\n\nTUNED$/);
  await expect.poll(log).toContain('The `model` of `tuned` had no effect');
});

test("the user's deny rules hold for tools and resources", async () => {
  const world = createWorld({
    ...TREE,
    '.agents/skills/style/.env': 'SECRET',
    '~/.config/skillwright/config.json': JSON.stringify({ deny: ['Read(**/.env)', 'Skill(quiet)'] }),
  });
  const { client, call } = await connect(world);
  const uri = 'skill://local-agents/style/.env';
  expect(await call('Read', { path: uri })).toEqual({
    isError: true,
    text: expect.stringContaining('Read(**/.env)'),
  });
  await expect(client.readResource({ uri })).rejects.toMatchObject({ code: -32602 });
  expect((await call('Skill', { name: 'quiet' })).text).toContain('Skill(quiet)');
});

test('a call sees a save at once, and each list says when it has changed', async () => {
  const world = createWorld(TREE);
  const { client, call, changes } = await connect(world);
  world.write(at('style', 'EDITED'));
  expect((await call('Skill', { name: 'style' })).text).toContain('EDITED');
  world.write({ '.agents/skills/style/notes.md': 'x' });
  await expect.poll(() => changes).toEqual(['resources']);

  world.write(skillsIn('~/.agents/skills', { added: 'x' }));
  await expect.poll(() => changes.slice(1, 4)).toEqual(['tools', 'prompts', 'resources']);
  await expect.poll(async () => (await client.listTools()).tools[0]!.description).toContain('- added: ');

  changes.length = 0;
  await world.run(['disable', 'added']);
  await expect.poll(() => changes).toEqual(expect.arrayContaining(['tools', 'prompts', 'resources']));
  expect((await call('Skill', { name: 'added' })).text).toMatch(/^not-invocable/);
});
