import { expect, test, vi } from 'vitest';
import { startEditor } from '../support/editor.ts';
import { createWorld, skillsIn } from '../support/world.ts';

const ROOT = '.agents/skills';

test('the menu holds commands that the server runs, with their questions, and none that only returns data', async () => {
  const world = createWorld();
  const { capabilities } = (await startEditor(world)).initialized;
  const { commands, generatedFolder } = capabilities.experimental.skillwright;
  const names = commands.map(({ name }) => `skillwright.${name}`);
  expect(capabilities.executeCommandProvider.commands).toEqual(expect.arrayContaining(names));
  expect(names).not.toContain('skillwright.list');
  expect(commands.find(({ name }) => name === 'disable').questions).toEqual([
    { key: 'name', prompt: "The skill's visible name", holds: 'skill' },
  ]);
  expect(generatedFolder).toBe(world.uriOf('~/.local/state/skillwright'));
});

test('a client that has asked for the skill tree is told when it is stale', async () => {
  const world = createWorld(skillsIn(ROOT, { draft: 'Write.' }));
  const editor = await startEditor(world, { profile: 'vscode' });
  const stale = vi.fn<() => void>();
  editor.connection.onNotification('skillwright/skillTreeStale', stale);
  const skills = async () => (await editor.request('skillwright/skillTree', {}))[0].skills;
  const draft = { name: 'draft', origin: 'local-agents', uri: world.uriOf(`${ROOT}/draft/SKILL.md`) };
  expect(await skills()).toMatchObject([{ ...draft, enabled: true }]);

  await editor.execute('disable', { name: 'draft' });
  await expect.poll(() => stale).toHaveBeenCalledOnce();
  expect(await skills()).toMatchObject([{ ...draft, enabled: false }]);
});

test("an editor's settings add to the user's file, and bad ones are named", async () => {
  const world = createWorld({
    '~/.config/skillwright/config.json': '{"externalSkills": ["first"]}',
    ...skillsIn(ROOT, { draft: 'Follow !$first and !$second.' }),
  });
  const check = (settings: string) => world.run(['check'], { env: { SKILLWRIGHT_SETTINGS: settings } });
  expect((await check('{}')).status).toBe(1);
  expect((await check('{"externalSkills": ["second"]}')).status).toBe(0);
  expect(await check('{"mode": "any"}')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`The editor's settings: "mode"`),
  });
});
