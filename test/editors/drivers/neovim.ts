import path from 'node:path';
import { REPOSITORY, type World } from '../../support/world.ts';
import type { Driver } from './driver.ts';
import { startTerminal } from './terminal.ts';

export const NEOVIM_PLUGIN = path.join(REPOSITORY, 'clients/neovim');

export async function startNeovim(world: World, file: string) {
  world.write({
    '~/.local/share/nvim/site/pack/skillwright/start/skillwright': { link: NEOVIM_PLUGIN },
    // Only to let a test see more: the messages, that the server is there, and the menu for a single match.
    '~/.config/nvim/init.lua': `
      vim.diagnostic.config({ virtual_text = true })
      function _G.servers() return #vim.lsp.get_clients({ bufnr = 0 }) end
      vim.o.statusline = '%f %m servers:%{v:lua.servers()}'
      vim.api.nvim_create_autocmd('LspAttach', { command = 'redrawstatus!' })
      vim.o.completeopt = 'menuone,noinsert'`,
  });
  const terminal = await startTerminal(world, ['nvim', '-n', '-i', 'NONE', file]);
  const { see, press, type, enter, read, screen } = terminal;
  await see('servers:1');

  const pick = async (title: string) => enter(await read(new RegExp(`^(\\d+): ${title}`, 'm')));
  const driver: Driver = {
    screen,
    async open(name) {
      await enter(`:edit ${name}`);
      await see(new RegExp(`${name}.* servers:1`));
    },
    goTo: (line, column) => type(`${line}G${column}|`),
    goToEnd: () => type('G'),
    async append(text) {
      await type(`A${text}`);
      await press('Escape');
    },
    async complete(typed, label) {
      await type(`A${typed}`);
      await press('C-x', 'C-o');
      await see(new RegExp(`${label} +Module`));
      await press('C-y', 'Escape');
    },
    seeDiagnostic: see,
    async act(title) {
      await type('gra');
      await pick(title);
    },
    async rename(name) {
      await type('grn');
      await see('New Name:');
      await press('C-u');
      await enter(name);
    },
    saveAll: () => enter(':silent wall'),
    showPrompt: () => enter(':Skillwright showPrompt'),
    closeReport: () => enter(':quit'),
    send: () => type('\\s'),
    async answer(subject, choice) {
      await see(subject);
      await pick(choice);
    },
  };
  return { ...driver, terminal };
}
