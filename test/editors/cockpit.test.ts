import { expect, test } from 'vitest';
import { createWorld, skillsIn } from '../support/world.ts';
import { startNeovim } from './drivers/neovim.ts';

test('in Neovim a slip in /skills is mended, and a row of its report disables a skill', async () => {
  const world = createWorld({
    'a.compose.md': '/skils\n',
    ...skillsIn('.agents/skills', { audit: 'Audit.' }),
  });
  const editor = await startNeovim(world, 'a.compose.md');
  await editor.seeDiagnostic('There is no command `/skils`');
  await editor.act('Change to `/skills`');
  await expect.poll(editor.screen).toMatch(/^ *\/skills *$/m);
  await editor.send();
  await expect.poll(editor.screen).toMatch(/`audit` +\| enabled/);
  await editor.terminal.enter('/`audit`');
  await editor.act('Disable audit');
  await expect.poll(editor.screen).toMatch(/`audit` +\| disabled/);
});
