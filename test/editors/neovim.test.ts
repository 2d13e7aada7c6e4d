import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { call, startMockModel } from '../support/mock-model.ts';
import { createWorld, skillsIn } from '../support/world.ts';
import { NEOVIM_PLUGIN, startNeovim } from './drivers/neovim.ts';
import { gate } from './gate.ts';

const ROOT = '.agents/skills';

test('a cycle is shown with its chain, and goes when it is broken', async () => {
  const world = createWorld(skillsIn(ROOT, { draft: 'Follow !$polish.', polish: 'Start from !$draft.' }));
  const { terminal, screen } = await startNeovim(world, `${ROOT}/draft/SKILL.md`);
  await expect.poll(screen).toMatch(/form a cycle.*draft.*polish.*draft/);
  await terminal.enter(':6delete');
  await expect.poll(screen).not.toContain('cycle');
});

test(':Skillwright completes commands and skills, and runs them', async () => {
  const world = createWorld(skillsIn(ROOT, { draft: 'Write.', polish: 'Cut.' }));
  const { terminal, screen } = await startNeovim(world, `${ROOT}/draft/SKILL.md`);
  await terminal.type(':Skillwright disab\t pol\t');
  await terminal.see(':Skillwright disable polish');
  await terminal.press('Enter');
  const enabled = async () => (await world.json(['list', '--json'])).skills.map((each) => each.enabled);
  await expect.poll(enabled).toEqual([true, false]);

  await terminal.enter(':Skillwright nonsense');
  await expect.poll(screen).toMatch(/there is no command nonsense\. Try: .*enable/);
});

test('other Markdown starts no server, and joins one that runs', async () => {
  const world = createWorld({ 'README.md': '# Hello\n', ...skillsIn(ROOT, { draft: 'Write.' }) });
  const { terminal, screen } = await startNeovim(world, `${ROOT}/draft/SKILL.md`);
  await terminal.enter(':edit README.md');
  await expect.poll(screen).toMatch(/README\.md +servers:1/);

  const count = 'lua vim.wait(200); io.write(#vim.lsp.get_clients({ _uninitialized = true }))';
  const options = { cwd: world.project, env: world.env, encoding: 'utf8' } as const;
  expect(execFileSync('nvim', ['--headless', '-n', 'README.md', '-c', count, '-c', 'q'], options)).toBe('0');
});

test(':checkhealth finds all well, and :help opens', async () => {
  const world = createWorld(skillsIn(ROOT, { draft: 'Write.' }));
  const { terminal, screen } = await startNeovim(world, `${ROOT}/draft/SKILL.md`);
  await terminal.enter(':checkhealth skillwright');
  await expect.poll(screen).toMatch(/OK Server [\d.]+ answers/);
  expect(await screen()).not.toMatch(/ERROR|WARNING/);
  await terminal.enter(':help skillwright-keys');
  await expect.poll(screen).toContain('Send the draft at the cursor');
});

test('the help tags are those of the help file', () => {
  const world = createWorld();
  fs.copyFileSync(path.join(NEOVIM_PLUGIN, 'doc/skillwright.txt'), world.pathOf('skillwright.txt'));
  execFileSync('nvim', ['--clean', '--headless', '-c', 'helptags .', '-c', 'q'], {
    cwd: world.project,
    env: world.env,
  });
  expect(fs.readFileSync(path.join(NEOVIM_PLUGIN, 'doc/tags'), 'utf8')).toBe(world.read('tags'));
});

test('a skill that shares its name with a bundled one is completed by that name', async () => {
  const world = createWorld({ 'ask.compose.md': 'Please\n', ...skillsIn(ROOT, { learn: 'Ours.' }) });
  const { complete, screen } = await startNeovim(world, 'ask.compose.md');
  await complete(' $lear', 'agents:learn');
  await expect.poll(screen).toContain('Please $agents:learn');
});

test('a completed skill that is removed is unavailable, though a namesake has come', async () => {
  const world = createWorld({ 'ask.compose.md': 'Please\n', ...skillsIn(ROOT, { audit: 'The first.' }) });
  const { complete, terminal, act, screen } = await startNeovim(world, 'ask.compose.md');
  await complete(' $aud', 'audit');
  // The plan has the server see the completed name before the skill goes.
  await terminal.enter(':Skillwright showPlan');
  await terminal.see(`${ROOT}/audit/SKILL.md`);
  await terminal.enter(':quit');

  world.remove(`${ROOT}/audit`);
  world.write(skillsIn('~/.agents/skills', { audit: 'The namesake.' }));
  await expect.poll(screen).toMatch(/`audit` is unavailable.*Another skill has that name now/);
  await terminal.enter(':Skillwright showPlan');
  await expect.poll(screen).toContain('[skill:audit -- unavailable]');
  expect(await screen()).not.toContain('~/.agents/skills/audit');

  await terminal.enter(':quit');
  await terminal.type('$');
  await act('Rebind audit');
  await expect.poll(screen).not.toContain('unavailable');
});

test('an approval does not take the keys of a user in Insert mode', async () => {
  const typing = gate();
  const model = await startMockModel([
    { text: [typing.opened], ...call('Bash', { command: 'touch approved' }) },
  ]);
  const world = createWorld({
    'ask.compose.md': 'Go on.\n',
    '~/.config/skillwright/config.json': JSON.stringify({ engine: model.engine }),
  });
  const { terminal, send, act, screen } = await startNeovim(world, 'ask.compose.md');
  await send();
  await terminal.see('transcript.md');
  await terminal.type('GoStep ');
  await terminal.see('Step');
  typing.open();
  await terminal.see('touch approved');
  // In a dialog, this would pick Allow.
  await terminal.enter('2');
  await expect.poll(screen).toContain('Step 2');
  expect(world.exists('approved')).toBe(false);

  await terminal.press('Escape');
  await act('Allow');
  await expect.poll(() => world.exists('approved')).toBe(true);
});

test('with the default colours, a live marker stands out and an escaped one does not', async () => {
  const world = createWorld(
    skillsIn(ROOT, { draft: 'Use !$polish now.\n\nNot \\!$polish here.', polish: 'Cut.' }),
  );
  const { terminal, goTo, screen } = await startNeovim(world, `${ROOT}/draft/SKILL.md`);
  await goTo(6, 8);
  await terminal.until('SkillwrightSkill', () => terminal.enter(':Inspect'));
  await terminal.press('Escape', 'C-l');
  await goTo(8, 9);
  await terminal.enter(':Inspect');
  await expect.poll(screen).toContain('@lsp.type.comment');
  expect(await screen()).not.toContain('SkillwrightSkill');
});
