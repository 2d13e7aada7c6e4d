import { expect, test } from 'vitest';
import { finding, reviewOf, startChange } from '../review/setup.ts';
import { startNeovim } from './drivers/neovim.ts';

test('/review puts a diagnostic on the faulty line in Neovim, and --clear removes it', async () => {
  const { world } = await startChange([reviewOf(finding())]);
  world.write({ 'ask.compose.md': '/review current\n' });
  const { terminal, send, screen } = await startNeovim(world, 'ask.compose.md');
  await send();
  await terminal.see('1. [P1] sum subtracts');
  await terminal.enter(':tabedit sum.js');
  await expect.poll(screen).toMatch(/return a - b;.*Finding 1 \[P1\]: sum subtracts/);

  await terminal.enter(':Skillwright review --clear');
  await expect.poll(screen).not.toContain('Finding 1');
  expect(await screen()).toContain('return a - b;');
});
