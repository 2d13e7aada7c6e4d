import { expect, test } from 'vitest';
import { createWorld, skill, skillsIn } from '../support/world.ts';
import { startVsCode } from './drivers/vscode.ts';

const ROOT = '.agents/skills';

test("the skills tree, the palette and the user's settings", async () => {
  const world = createWorld({
    ...skillsIn(ROOT, { draft: 'Follow !$by-user and !$by-workspace.', polish: 'Cut.' }),
    '.vscode/settings.json': JSON.stringify({ 'skillwright.externalSkills': ['by-workspace'] }),
  });
  const settings = { 'skillwright.externalSkills': ['by-user'] };
  const { page, command, seeDiagnostic } = await startVsCode(world, `${ROOT}/draft/SKILL.md`, { settings });
  await seeDiagnostic('No skill is called `by-workspace`');
  await page.getByRole('button', { name: /^Errors: 1/ }).waitFor();

  await command('Focus on Skills View');
  const row = (name: string) =>
    page
      .getByRole('tree', { name: 'Skills' })
      .getByRole('treeitem')
      .filter({ hasText: new RegExp(`^\\s*${name}`) });
  await row('polish').hover();
  await row('polish').getByRole('button', { name: 'Disable skill' }).click();
  await expect.poll(() => row('polish').innerText()).toContain('disabled');

  await command('Skillwright: Enable skill');
  await page.locator('.quick-input-list .monaco-list-row', { hasText: 'help with polish' }).click();
  await expect.poll(() => row('polish').innerText()).not.toContain('disabled');

  world.write(skillsIn(ROOT, { triage: 'Sort.' }));
  await row('triage').click();
  await expect.poll(() => page.locator('.view-lines').innerText()).toContain('Sort.');
});

test('nothing runs in Restricted Mode, until the workspace is trusted', async () => {
  const world = createWorld({
    'ask.compose.md': '$mark\n',
    '~/.agents/skills/mark/SKILL.md': skill('mark', 'Marked!`touch ran`.', 'allowed-tools: Bash(touch:*)'),
  });
  const { page, see, open, showPrompt } = await startVsCode(world, 'ask.compose.md', {
    trusted: false,
  });
  await showPrompt();
  await see('the editor does not trust this workspace');
  expect(world.exists('ran')).toBe(false);

  await page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).click();
  await page
    .getByRole('button', { name: /^Trust/ })
    .first()
    .click();
  await see('You trust this folder');
  await open('ask.compose.md');
  // The server restarts, and its commands are gone for that moment.
  await expect.poll(async () => (await showPrompt(), world.exists('ran')), { interval: 2000 }).toBe(true);
});
