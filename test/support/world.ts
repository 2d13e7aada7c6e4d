import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';

export const REPOSITORY = path.resolve(import.meta.dirname, '../..');
export const COMMAND = path.join(REPOSITORY, 'dist/skillwright.cjs');

/** Contents by path, relative to the project. `~/` is the home folder, and `{ link }` makes a symbolic link. */
export type Tree = Record<string, string | Uint8Array | { link: string }>;
export type World = ReturnType<typeof createWorld>;

/** A well-formed SKILL.md. `fields` are more header lines. */
export function skill(name: string, body = 'Do it.', ...fields: string[]) {
  const header = [`name: ${name}`, `description: Use when the user asks for help with ${name}.`, ...fields];
  return `---\n${header.join('\n')}\n---\n\n${body}\n`;
}

/** Skills by name and body, in one root. */
export function skillsIn(root: string, bodies: Record<string, string>): Tree {
  return Object.fromEntries(
    Object.entries(bodies).map(([name, body]) => [`${root}/${name}/SKILL.md`, skill(name, body)]),
  );
}

/** A scratch project and home folder, removed when the test ends. */
export function createWorld(
  tree: Tree = {},
  { projectName = 'project', git = true, command = COMMAND } = {},
) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-test-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const project = path.join(root, projectName);
  const home = path.join(root, 'home');
  for (const folder of [project, home]) fs.mkdirSync(folder);
  if (git) {
    // The least that Git takes for a repository, without the cost of running it.
    for (const folder of ['objects', 'refs'])
      fs.mkdirSync(path.join(project, '.git', folder), { recursive: true });
    fs.writeFileSync(path.join(project, '.git/HEAD'), 'ref: refs/heads/main\n');
  }

  const pathOf = (name: string) =>
    name.startsWith('~/') ? path.join(home, name.slice(2)) : path.resolve(project, name);
  const write = (files: Tree) => {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(pathOf(name)), { recursive: true });
      if (typeof content === 'object' && 'link' in content) fs.symlinkSync(content.link, pathOf(name));
      else fs.writeFileSync(pathOf(name), content);
    }
  };
  write(tree);

  const env: Record<string, string | undefined> = { PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8' };

  /** Runs the built command, without the bundled skills unless asked. */
  const run = (
    args: string[],
    options: { input?: string; cwd?: string; env?: typeof env; bundled?: boolean } = {},
  ) =>
    new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
      const child = execFile(
        process.execPath,
        [command, ...(options.bundled ? [] : ['--no-bundled']), ...args],
        { cwd: pathOf(options.cwd ?? '.'), env: { ...env, ...options.env }, maxBuffer: 2 ** 28 },
        (_error, stdout, stderr) => resolve({ status: child.exitCode, stdout, stderr }),
      );
      child.stdin!.on('error', () => {}).end(options.input);
    });

  const json = async (...given: Parameters<typeof run>) => {
    const { stdout, stderr } = await run(...given);
    if (!stdout) throw new Error(`The command printed no JSON: ${stderr}`);
    return JSON.parse(stdout);
  };

  return {
    command,
    root,
    project,
    home,
    env,
    pathOf,
    write,
    run,
    json,
    uriOf: (name: string) => pathToFileURL(pathOf(name)).href,
    read: (name: string) => fs.readFileSync(pathOf(name), 'utf8'),
    exists: (name: string) => fs.existsSync(pathOf(name)),
    remove: (name: string) => fs.rmSync(pathOf(name), { recursive: true }),
  };
}
