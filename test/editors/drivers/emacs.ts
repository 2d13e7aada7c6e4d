import path from 'node:path';
import { REPOSITORY, type World } from '../../support/world.ts';
import type { Driver } from './driver.ts';
import { startTerminal } from './terminal.ts';

export const EMACS_PACKAGE = path.join(REPOSITORY, 'clients/emacs/skillwright.el');

/** Only to let a test see more, and to keep stray files and compiler processes out of it. */
const PREFERENCES = `(setq flymake-show-diagnostics-at-end-of-line t make-backup-files nil create-lockfiles nil
  auto-save-default nil native-comp-jit-compilation nil)`;

export async function startEmacs(world: World, file: string) {
  const command = ['emacs', '-Q', '-nw', '--eval', PREFERENCES, '--load', EMACS_PACKAGE, file];
  const terminal = await startTerminal(world, command);
  const { see, press, type, enter, screen } = terminal;
  await see('[eglot:');

  const evaluate = async (form: string) => {
    await press('M-:');
    await enter(form);
  };
  const driver: Driver = {
    screen,
    async open(name) {
      await press('C-x', 'C-f', 'C-a', 'C-k');
      await enter(world.pathOf(name));
    },
    async goTo(line, column) {
      await press('M-g', 'g');
      await enter(String(line));
      await press('M-g', 'Tab');
      await enter(String(column - 1));
    },
    goToEnd: () => press('M->'),
    async append(text) {
      await press('C-e');
      await type(text);
    },
    async complete(typed, label) {
      await driver.append(typed);
      await press('C-M-i');
      await see(`$${label}`);
    },
    seeDiagnostic: see,
    async act(title) {
      await press('C-c', ';', 'a');
      await see('Pick an action');
      await press('C-a', 'C-k');
      // Space would complete a word.
      for (const [index, word] of title.split(' ').entries()) {
        if (index > 0) await press('C-q', 'Space');
        await type(word);
      }
      await press('Enter');
    },
    async rename(name) {
      await press('C-c', ';', 'r');
      await see('Rename');
      await enter(name);
      await see('Save file');
      await type('!');
    },
    saveAll: () => evaluate('(save-some-buffers t)'),
    showPrompt: () => press('C-c', ';', 'p'),
    closeReport: () => type('q'),
    send: () => press('C-c', 'C-c'),
    async answer(subject, choice) {
      await see(subject);
      // The end of the diagnostic may wrap anywhere.
      await see(/Choose an option|\[question\]|Answer with a code action/);
      if (!(await screen()).includes('Choose an option')) return driver.act(choice);
      await press('C-a', 'C-k');
      await enter(choice);
    },
  };
  return { ...driver, terminal, evaluate };
}
