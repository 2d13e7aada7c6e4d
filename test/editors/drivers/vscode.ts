import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, vi } from 'vitest';
import { onPath } from '../../support/programs.ts';
import { REPOSITORY, type World } from '../../support/world.ts';
import type { Driver } from './driver.ts';

const run = promisify(execFile);

// Packing, installing and starting take minutes on a busy machine.
vi.setConfig({ testTimeout: 420_000 });

const SETTINGS = {
  'files.autoSave': 'off',
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'editor.minimap.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
};

/** Installs a freshly packed .vsix and serves the workbench. Gives its address. */
async function startCodeServer(world: World, trusted: boolean) {
  // conda-forge's wrapper script splits its arguments again, and takes whichever Node.js is on PATH.
  const prefix = path.dirname(path.dirname(onPath('code-server')));
  const node = path.join(prefix, 'bin/node');
  const entry = [
    path.join(prefix, 'share/code-server/out/node/entry.js'),
    `--user-data-dir=${world.pathOf('~/data')}`,
    `--extensions-dir=${world.pathOf('~/extensions')}`,
  ];
  // With no Node.js on PATH, and no gallery to call.
  const env = { ...world.env, PATH: '/usr/bin:/bin', EXTENSIONS_GALLERY: '{}' };
  const vsix = path.join(world.root, 'skillwright.vsix');
  await run(process.execPath, [path.join(REPOSITORY, 'scripts/package-vscode.mjs'), vsix]);
  await run(node, [...entry, '--install-extension', vsix], { env });

  const options = ['--auth=none', '--bind-addr=127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];
  if (trusted) options.push('--disable-workspace-trust');
  const server = spawn(node, [...entry, ...options], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(async () => {
    process.kill(-server.pid!, 'SIGKILL');
    await once(server, 'exit');
  });
  let log = '';
  server.stdout.on('data', (data) => (log += data));
  const listening = /listening on http:\/\/([\d.:]+)/;
  await expect.poll(() => log).toMatch(listening);
  return listening.exec(log)![1]!;
}

export async function startVsCode(world: World, file: string, { trusted = true, settings = {} } = {}) {
  // In a remote window, as this is, the user's settings of machine scope have a file of their own.
  world.write({
    '~/data/User/settings.json': JSON.stringify(SETTINGS),
    '~/data/Machine/settings.json': JSON.stringify(settings),
  });
  const host = await startCodeServer(world, trusted);
  const browser = await chromium.launch({ executablePath: onPath('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail')
      await page.screenshot({ path: path.join(REPOSITORY, '.tools/vscode-failure.png') });
  });
  page.setDefaultTimeout(60_000);
  await page.route(
    (url) => url.host !== host,
    (route) => route.abort(),
  );
  const payload = JSON.stringify([['openFile', `vscode-remote://${host}${encodeURI(world.pathOf(file))}`]]);
  await page.goto(
    `http://${host}/?folder=${encodeURIComponent(world.project)}&payload=${encodeURIComponent(payload)}`,
  );
  // A command waits for the extension to start, so in a composer it is enough that its language is known.
  const ready = file.endsWith('.compose.md')
    ? page.getByRole('button', { name: 'Skill composer' })
    : page.locator('.codelens-decoration a');
  await ready.first().waitFor({ timeout: 120_000 });

  const { keyboard } = page;
  const screen = async () => (await page.locator('body').innerText()).replaceAll('\u00A0', ' ');
  const see = (text: string) => expect.poll(screen).toContain(text);
  const quickInput = page.locator('.quick-input-widget');
  const quickOpen = async (text: string, row: string) => {
    // The list closes when an editor takes the focus, as one does after a rename.
    const attempt = async () => {
      await keyboard.press('F1');
      await quickInput.locator('input').fill(text, { timeout: 3000 });
      // It is sorted by title, so the best match need not be first.
      await quickInput.locator('.monaco-list-row', { hasText: row }).first().click({ timeout: 8000 });
      return true;
    };
    await expect.poll(attempt).toBe(true);
  };
  const command = (title: string) => quickOpen(`>${title}`, title);

  const driver: Driver = {
    screen,
    async open(name) {
      await quickOpen(world.pathOf(name), path.basename(name));
      await quickInput.waitFor({ state: 'hidden' });
      await page
        .locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="${name}"]`)
        .waitFor();
    },
    goTo: (line, column) => quickOpen(`:${line}:${column}`, `line ${line}`),
    goToEnd: () => keyboard.press('Control+End'),
    async append(text) {
      await keyboard.press('End');
      await keyboard.type(text);
    },
    async complete(typed, label) {
      await driver.append(typed);
      const row = page.locator('.suggest-widget .monaco-list-row.focused', { hasText: label });
      // The list that the sigil opens is lost if the typing outruns a busy editor.
      await row.waitFor({ timeout: 10_000 }).catch(() => keyboard.press('Control+Space'));
      await row.waitFor();
      await keyboard.press('Enter');
    },
    async seeDiagnostic(message) {
      await expect
        .poll(
          async () => {
            await keyboard.press('Escape');
            await keyboard.press('Alt+F8');
            return screen();
          },
          { interval: 500 },
        )
        .toContain(message);
      await keyboard.press('Escape');
    },
    async act(title) {
      const chosen = page.locator('.action-widget .monaco-list-row.focused');
      const wanted = page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
      // VS Code drops the request if the diagnostics change while it waits.
      const openMenu = async () => {
        await keyboard.press('Escape');
        await keyboard.press('Control+.');
        await wanted.waitFor({ timeout: 5000 });
        return true;
      };
      await expect.poll(openMenu).toBe(true);
      while (!(await chosen.innerText()).includes(title)) await keyboard.press('ArrowDown');
      await keyboard.press('Enter');
    },
    async rename(name) {
      await keyboard.press('F2');
      await page.locator('.rename-box input').fill(name);
      await keyboard.press('Enter');
      // A save in the middle of the move would write the old file again.
      await page.locator(`.monaco-editor[data-uri*="/${name}/"]`).waitFor();
    },
    saveAll: () => command('File: Save All'),
    showPrompt: () => command('Skillwright: Show prompt'),
    closeReport: () => keyboard.press('Control+w'),
    send: () => keyboard.press('Control+Enter'),
    async answer(subject, choice) {
      const toast = page.locator('.notification-toast', { hasText: subject });
      await toast.getByRole('button', { name: choice, exact: true }).click();
    },
  };
  return { ...driver, page, see, command };
}
