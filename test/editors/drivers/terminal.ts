import { execFile } from 'node:child_process';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import type { World } from '../../support/world.ts';

/** Long enough that a terminal program does not take Escape and the next key for one. */
const ESCAPE_PAUSE_MS = 150;

export type Terminal = Awaited<ReturnType<typeof startTerminal>>;

/** Runs a program in a tmux server of its own, until the test ends. */
export async function startTerminal(world: World, command: string[], env: Record<string, string> = {}) {
  const options = { cwd: world.project, env: { ...world.env, ...env } };
  const own = ['-u', '-f', '/dev/null', '-S', path.join(world.root, 'tmux')];
  const tmux = async (...args: string[]) =>
    (await promisify(execFile)('tmux', [...own, ...args], options)).stdout;

  await tmux('new-session', '-d', '-x', '200', '-y', '60', ...command);
  onTestFinished(async () => void (await tmux('kill-server')));

  const screen = () => tmux('capture-pane', '-p', '-J');
  const see = (text: string | RegExp) => expect.poll(screen).toMatch(text);
  const press = async (...keys: string[]) => {
    for (const key of keys) {
      // tmux reads a semicolon at the end of an argument as the end of its command.
      await tmux('send-keys', key.replace(/;$/, '\\;'));
      if (key === 'Escape') await sleep(ESCAPE_PAUSE_MS);
    }
  };
  const type = async (text: string) => void (await tmux('send-keys', '-l', '--', text));

  return {
    screen,
    styledScreen: () => tmux('capture-pane', '-p', '-e'),
    see,
    press,
    type,
    async enter(text: string) {
      await type(text);
      await press('Enter');
    },
    /** The first group of the pattern, once it is on the screen. */
    async read(pattern: RegExp) {
      await see(pattern);
      return pattern.exec(await screen())![1]!;
    },
    /** Repeats an action until its result shows: an editor drops a request that it makes before the server is ready. */
    async until(text: string | RegExp, action: () => Promise<void>) {
      await expect
        .poll(async () => {
          await action();
          await expect.poll(screen, { timeout: 3000 }).toMatch(text);
          return true;
        })
        .toBe(true);
    },
  };
}
