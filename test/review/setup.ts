import { execFileSync } from 'node:child_process';
import { startTalk } from '../conversation/talk.ts';
import type { Step } from '../support/mock-model.ts';
import type { Tree } from '../support/world.ts';

export const BEFORE = 'export function sum(a, b) {\n  return a + b;\n}\n';
export const AFTER = '// Adds.\nexport function sum(a, b) {\n  return a - b;\n}\n';

export const finding = (fields: object = {}) => ({
  title: 'sum subtracts',
  body: 'sum(1, 2) is -1.',
  priority: 1,
  path: 'sum.js',
  line: 3,
  endLine: 3,
  ...fields,
});

export const reviewOf = (...findings: object[]) =>
  JSON.stringify({ findings, verdict: findings.length > 0 ? 'incorrect' : 'correct', summary: 'In short.' });

/** A real repository with no commit yet, whose engine is a mock model. */
export async function startRepository(script: Step[] = [], settings: Record<string, unknown> = {}) {
  const identity = { '~/.gitconfig': '[user]\nname = Test\nemail = test@example.invalid\n' };
  const talk = await startTalk(identity, script, settings);
  const { world } = talk;
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: world.project, env: world.env, encoding: 'utf8', stdio: 'pipe' }).trim();
  git('init');
  const commit = (files: Tree, message = 'Change') => {
    world.write(files);
    git('add', '--all');
    git('commit', '--message', message);
    return git('rev-parse', '--short', 'HEAD');
  };
  return { ...talk, git, commit };
}

/** With one commit, and an uncommitted fault on line 3 of sum.js. */
export async function startChange(...given: Parameters<typeof startRepository>) {
  const repository = await startRepository(...given);
  repository.commit({ 'sum.js': BEFORE }, 'Add sum');
  repository.world.write({ 'sum.js': AFTER });
  return repository;
}
