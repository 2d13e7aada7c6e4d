import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { COMMAND, REPOSITORY, type World } from '../../support/world.ts';
import type { Driver } from './driver.ts';
import { startTerminal } from './terminal.ts';

const REVERSED = '\u001B[7m';

export async function startHelix(world: World, file: string): Promise<Driver> {
  world.write({
    '~/.config/helix/languages.toml': fs.readFileSync(path.join(REPOSITORY, 'clients/helix/languages.toml')),
    // Only to let a test see the messages, and which row of a menu is chosen.
    '~/.config/helix/config.toml': 'theme = "plain"\n[editor]\nend-of-line-diagnostics = "hint"\n',
    '~/.config/helix/themes/plain.toml':
      '"ui.selection" = { fg = "red" }\n"ui.menu.selected" = { modifiers = ["reversed"] }\n',
    '~/bin/skillwright': { link: COMMAND },
  });
  // As npm does when it installs the command.
  fs.chmodSync(COMMAND, 0o755);
  const PATH = [world.pathOf('~/bin'), world.env.PATH].join(path.delimiter);
  const { see, press, type, enter, screen, styledScreen, until } = await startTerminal(world, ['hx', file], {
    PATH,
  });
  await see('NOR');

  const pick = async (label: string) => {
    const chosen = async () => (await styledScreen()).split(REVERSED)[1]?.split('\n')[0];
    for (let row = await chosen(); !row?.includes(label); row = await chosen()) {
      await press('Down');
      await expect.poll(chosen).not.toBe(row);
    }
    await press('Enter');
  };
  const act = async (title: string) => {
    await until(` ${title}`, () => press('Escape', 'Space', 'a'));
    await pick(title);
  };
  return {
    screen,
    async open(name) {
      await enter(`:open ${name}`);
      await see(new RegExp(`NOR.*${name}`));
    },
    goTo: (line, column) => type(`${line}G${column}g|`),
    goToEnd: () => type('ge'),
    async append(text) {
      await type(`A${text}`);
      await press('Escape');
    },
    async complete(typed, label) {
      await type(`A${typed}`);
      await until(new RegExp(`${label} +module`), () => press('C-x'));
      await pick(label);
      await press('Escape');
    },
    seeDiagnostic: see,
    act,
    async rename(name) {
      await press('Space', 'r');
      await see('rename-to:');
      await press('C-u');
      await enter(name);
    },
    saveAll: () => enter(':write-all'),
    async showPrompt() {
      await act('Try this skill');
      await see(/NOR.*compose\.md/);
      await act('Show prompt');
    },
    async closeReport() {
      await enter(':buffer-close');
      await see(/NOR.*compose\.md/);
      await enter(':buffer-close');
    },
    send: () => act('Send'),
    async answer(subject, choice) {
      await see(subject);
      await act(choice);
    },
  };
}
