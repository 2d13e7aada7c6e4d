import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startEditor } from '../support/editor.ts';
import { createWorld, REPOSITORY, skill } from '../support/world.ts';

// From a Git URL, npm installs every development dependency and builds twice: minutes, on a busy machine.
vi.setConfig({ testTimeout: 900_000, hookTimeout: 420_000 });

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-install-')));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

const exec = (program: string, args: string[], cwd = scratch) => promisify(execFile)(program, args, { cwd });
const npm = (args: string[], cwd?: string) =>
  exec('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], cwd);

let tarball = '';
/** What is committed, as a user's Git would fetch it. */
const gitUrl = `git+${pathToFileURL(path.join(scratch, 'remote.git')).href}`;

beforeAll(async () => {
  const { stdout } = await npm(['pack', '--json', '--pack-destination', scratch], REPOSITORY);
  const packed = JSON.parse(stdout);
  tarball = path.join(scratch, Object.values<{ filename: string }>(packed)[0]!.filename);
  await exec('git', ['clone', '--quiet', '--bare', REPOSITORY, 'remote.git']);
});

/** Lints on the command line and in the server, and prepares every bundled skill from each origin that it allows. */
async function expectMainJob(command: string, parser: string) {
  const faulty = '.agents/skills/a/SKILL.md';
  const world = createWorld({ [faulty]: skill('a', 'Read [this](gone.md) with !$absent.') }, { command });
  const run = (...args: string[]) => world.json([...args, '--json'], { bundled: true });

  const { diagnostics } = await world.json(['check', '--format', 'json']);
  expect(diagnostics.map(({ rule }) => rule)).toContain('attachment-missing');
  const editor = await startEditor(world);
  await editor.type(faulty);
  await expect.poll(() => editor.rules(faulty)).toEqual(diagnostics.map(({ rule }) => rule));
  expect(fs.existsSync(new URL(editor.diagnostics(faulty)![0]!.codeDescription!.href))).toBe(true);
  expect(JSON.stringify(await run('doctor'))).toContain(`parsed by ${parser}`);

  const bundled = (await run('list')).skills.filter(({ origin }) => origin === 'bundled');
  expect(bundled.map(({ name }) => name)).toEqual(fs.readdirSync(path.join(REPOSITORY, 'skills')).sort());
  for (const { name, userInvocable, modelInvocable } of bundled) {
    for (const [origin, isAllowed] of Object.entries({ user: userInvocable, model: modelInvocable })) {
      const { ok, prompt = '' } = await run('prepare', '--origin', origin, '--skill', name);
      expect({ name, origin, ok }).toEqual({ name, origin, ok: isAllowed });
      for (const [template] of prompt.matchAll(/\/[^\s`]+\/template\.html/g))
        expect(fs.existsSync(template)).toBe(true);
    }
  }
}

test.each([
  ['the tarball', 'in a project'],
  ['the tarball', 'globally'],
  ['a Git URL', 'in a project'],
  ['a Git URL', 'globally'],
])('%s installs %s', async (source, where) => {
  const prefix = fs.mkdtempSync(path.join(scratch, 'prefix-'));
  const isGlobal = where === 'globally';
  const spec = source === 'the tarball' ? [tarball] : ['--install-links', gitUrl];
  await npm(['install', '--prefix', prefix, ...(isGlobal ? ['--global'] : []), ...spec]);

  const command = path.join(prefix, isGlobal ? 'bin' : 'node_modules/.bin', 'skillwright');
  expect((await exec(command, ['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+/);
  const installed = path.dirname(path.dirname(fs.realpathSync(command)));
  const shipped = [
    'schemas/project-config.schema.json',
    'clients/neovim/lsp',
    'clients/emacs',
    'clients/helix',
  ];
  expect(shipped.filter((each) => !fs.existsSync(path.join(installed, each)))).toEqual([]);
  await expectMainJob(command, 'satteri');
});

test('the .vsix carries all that the server needs', async () => {
  const vsix = path.join(scratch, 'skillwright.vsix');
  await exec(process.execPath, ['scripts/package-vscode.mjs', vsix], REPOSITORY);
  await exec('unzip', ['-q', vsix, '-d', 'vsix']);
  await expectMainJob(path.join(scratch, 'vsix/extension/dist/skillwright.cjs'), 'remark');
});
