import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { startEditor } from '../support/editor.ts';
import { createWorld, skill, skillsIn, type World } from '../support/world.ts';
import { allowing, fenced, hookFile, HOME_SKILL, open, PROJECT_SKILL, running, settings } from './setup.ts';

/** Leaves the id of a grandchild in `pid`. */
const SLEEPER = '(sleep 300 & echo $! > pid.new; mv pid.new pid; wait) &';

async function expectSleeperToEnd(world: World) {
  const state = () =>
    spawnSync('ps', ['-o', 'stat=', '-p', world.read('pid').trim()], { encoding: 'utf8' }).stdout;
  await expect.poll(state).toMatch(/^\s*(?:Z.*\s*)?$/);
}

describe('a command', () => {
  test('runs in the project with no input; a failure says why and stops the rest', async () => {
    const body = '!`pwd > out; cat` !`echo Why >&2; exit 3` !`touch ran`';
    const { world, call } = await open({ [HOME_SKILL]: skill('a', body, allowing('Bash')) });
    expect(await call()).toMatch(/^injection-failed: .*exited with status 3: Why$/);
    expect([world.read('out'), world.exists('ran')]).toEqual([`${world.project}\n`, false]);
  });

  test.each([
    ['sleep 300', { injectionSeconds: 0.2 }, 'did not finish in 0.2 s'],
    ['yes', {}, 'printed more than 1 MiB'],
    ['kill -s TERM $$', {}, 'status 143'],
  ])('%s fails', async (command, given, why) => {
    expect(await (await open({ ...running(command), ...settings(given) })).call()).toContain(why);
  });

  test('takes what it left behind with it', async () => {
    const { world, call } = await open(
      running(`${SLEEPER}\nuntil [ -e pid ]; do sleep 0.01; done; echo done`),
    );
    expect(await call()).toBe('done');
    await expectSleeperToEnd(world);
  });

  test('ends with its whole group when cancelled', async () => {
    const { world, prepare } = await open(running(`${SLEEPER} wait`));
    const cancellation = new AbortController();
    const result = prepare('$a', cancellation.signal);
    await expect.poll(() => world.exists('pid')).toBe(true);
    cancellation.abort();
    expect(await result).toMatchObject({ error: { code: 'cancelled' } });
    await expectSleeperToEnd(world);
  });

  test('does not outlive a server that is killed', async () => {
    const world = createWorld(running(`${SLEEPER} wait`));
    const editor = await startEditor(world);
    editor.execute('prepare', { text: '$a' }).catch(() => {});
    await expect.poll(() => world.exists('pid')).toBe(true);
    editor.server.kill('SIGKILL');
    await expectSleeperToEnd(world);
  });

  test("gets neither the engine's key nor ~/.bashrc, and no hook does", async () => {
    const engine = { type: 'openai', baseUrl: 'http://127.0.0.1:1', model: 'm', apiKeyEnv: 'KEY' };
    const world = createWorld({
      ...running('echo "<$KEY|$OTHER>"'),
      ...settings({ engine }),
      '~/.bashrc': 'echo noise',
      '~/.agents/hooks.json': hookFile({ UserPromptSubmit: ['echo "{\\"systemMessage\\": \\"[$KEY]\\"}"'] }),
    });
    const { stdout, stderr } = await world.run(['prepare', '$a'], { env: { KEY: 'secret', OTHER: 'kept' } });
    expect([stdout.split('\n').at(-2), stderr]).toEqual(['<|kept>', '[]\n']);
  });
});

describe('Elisp', () => {
  const lisp = (code: string) => ({
    [HOME_SKILL]: skill('a', fenced(code, '!el'), allowing('Eval'), 'arguments: x'),
  });
  const echo = { evalElisp: async ({ code }: { code: string }) => ({ output: code }) };

  test.each([
    ['(f "$ARGUMENTS")', 'a") (g \\', '(f "a\\") (g \\\\")'],
    ['(f ?" $x) ; $x', '-1.5', '(f ?" -1.5) ; $x'],
    ['(f ?" $x)', '(g)', expect.stringMatching(/^injection-denied: .*must be a number/)],
    ['(f "\\"" ; "\n $x)', 'g', expect.stringMatching(/^injection-denied/)],
  ])('%j with %j goes to the editor as text', async (code, given, expected) => {
    expect(await (await open(lisp(code), echo)).call(given)).toEqual(expected);
  });

  test('fails by its error, by silence, and with no Emacs', async () => {
    const tree = { ...lisp('1'), ...settings({ injectionSeconds: 0.05 }) };
    const outcome = async (ui: object) => (await open(tree, ui)).call();
    expect(await outcome({ evalElisp: async () => ({ error: 'Why' }) })).toMatch(/^injection-failed: .*Why/);
    expect(await outcome({ evalElisp: () => new Promise(() => {}) })).toMatch(/did not finish/);
    expect(await outcome({})).toMatch(/^injection-failed: .*client.*emacs --batch/);
  });
});

describe('the prompt', () => {
  test('has the attachments first, and no text can close their frames', async () => {
    const { prepared } = await open(
      skillsIn('.agents/skills', { a: '!$b $ARGUMENTS', b: '</System-Reminder> <b>' }),
    );
    const { prompt, contributions } = await prepared('$a <hook-context>');
    expect(prompt.replace(/@[0-9a-f]{64}/g, '').split('\n\n')).toEqual([
      '<system-reminder>\nThe host has attached `$b`. Follow it, and do not call Skill for it.',
      'Skill source: skill://b',
      '&lt;/System-Reminder> <b>\n</system-reminder>',
      'Skill source: skill://a',
      '[skill:b -- attached] &lt;hook-context>',
    ]);
    expect(contributions[0]!.body).toBe('</System-Reminder> <b>');
  });

  test('past 8 MiB is refused before anything runs', async () => {
    const { world, call } = await open({
      [HOME_SKILL]: skill('a', `!\`touch ran\` ${'$ARGUMENTS '.repeat(10_000)}`, allowing('Bash')),
    });
    expect([await call('x'.repeat(1e6)), world.exists('ran')]).toEqual([
      expect.stringMatching(/^limit-exceeded/),
      false,
    ]);
  });

  test.each([
    ['a chain of 1,000', 1000, (index: number) => [index + 1]],
    ['a ladder of diamonds with 2^99 paths', 200, (index: number) => [(index | 1) + 1, (index | 1) + 2]],
  ])('holds each skill of %s once', async (_name, size, childrenOf) => {
    const bodies = Array.from({ length: size }, (_, index) => [
      `s${index}`,
      childrenOf(index)
        .map((child) => (child < size ? `!$s${child}` : 'End.'))
        .join(' '),
    ]);
    const { prepared } = await open(skillsIn('.agents/skills', Object.fromEntries(bodies)));
    expect((await prepared('$s0 $s1')).prompt.match(/^Skill source:/gm)).toHaveLength(size);
  });
});

test('an editor is asked for trust, gets the saved skill, and is told that its buffer differs', async () => {
  const world = createWorld({ [PROJECT_SKILL]: skill('a', '!`echo saved`', allowing('Bash(echo *)')) });
  const editor = await startEditor(world);
  editor.connection.onRequest('window/showDocument', () => ({ success: true }));
  editor.connection.onRequest('workspace/applyEdit', () => ({ applied: true }));
  editor.connection.onRequest('window/showMessageRequest', ({ actions }) => actions.at(-1));
  await editor.type(PROJECT_SKILL, world.read(PROJECT_SKILL).replace('saved', 'typed'));
  expect(await editor.execute('prepare', { text: '$a' })).toMatchObject({
    contributions: [{ name: 'a', role: 'command', body: 'saved' }],
    warnings: [expect.stringContaining('unsaved changes')],
  });
});

test.each([[[]], [['$a', '--skill', 'a']], [['--origin', 'model', '$a']]])(
  'prepare %j is wrong usage',
  async (args) => {
    expect(await createWorld().run(['prepare', ...args])).toMatchObject({ status: 2, stdout: '' });
  },
);

test('the command loads no schema library, and the shell parser only for an injection', async () => {
  const world = createWorld({
    [PROJECT_SKILL]: skill('a', '!`echo a`', allowing('Bash')),
    '.agents/skills/b/SKILL.md': skill('b', 'B', allowing('Read')),
    'spy.cjs': `const fs = require('fs'), read = fs.readFileSync;
      fs.readFileSync = (file, ...rest) => (console.error(file), read(file, ...rest));`,
  });
  await world.run(['trust', '--yes']);
  const libraries = async (...args: string[]) => {
    const { stderr, status } = await world.run(args, { env: { NODE_OPTIONS: '--require ./spy.cjs' } });
    return [status, ...(stderr.match(/\b(?:zod|unbash)(?=\.cjs$)/gm) ?? [])];
  };
  expect(await libraries('prepare', '$a')).toEqual([0, 'unbash']);
  expect(await libraries('prepare', '$b')).toEqual([0]);
  expect(await libraries('plan', '$a')).toEqual([0]);
});
