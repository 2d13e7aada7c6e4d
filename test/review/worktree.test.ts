import { expect, test } from 'vitest';
import { startComposer } from '../conversation/composer.ts';
import { contentsOf, inProject, lastOf } from '../conversation/talk.ts';
import { call } from '../support/mock-model.ts';
import { BEFORE, startChange, startRepository } from './setup.ts';

const composerOf = (name: string) => `.worktrees/${name}/.skillwright/state/composers/draft.compose.md`;

test('create makes a branch and a checkout, and leaves the source as it is', async () => {
  const { world, git, run, requests } = await startChange();
  const { status, stdout, stderr } = await run('/worktree create fix/sum --for "Mend the sign"');
  expect([status, stdout]).toEqual([0, `${world.pathOf('.worktrees/fix-sum')}\n`]);
  expect(stderr).toContain('uncommitted changes (1 path) stay');
  expect(world.read('.worktrees/fix-sum/sum.js')).toBe(BEFORE);
  expect(world.read(composerOf('fix-sum'))).toMatch(/fix\/sum[^]*Mend the sign$/);
  expect(git('status', '--porcelain', '--branch')).toBe('## main\n M sum.js');
  expect(git('-C', '.worktrees/fix-sum', 'status', '--porcelain', '--branch')).toBe('## fix/sum');

  await world.run(['run', '/worktree create --clean --for "Café, again!"'], { cwd: '.worktrees/fix-sum' });
  expect(world.read(composerOf('café-again'))).toBe('');
  expect((await run('/worktree')).stdout).toMatch(/changes: 1 path[^]*main.*current[^]*worktree\/café-again/);
  expect(requests).toEqual([]);
});

test("a worktree's copies of the skills are not the main checkout's", async () => {
  const { world, commit, run } = await startRepository();
  commit(inProject('audit', 'See [this](gone.md).'));
  const check = async (cwd = '.') => (await world.run(['check', '--format', 'github'], { cwd })).stdout;
  const before = await check();
  await run('/worktree create copy');
  expect(before).toContain('gone.md');
  expect([await check(), await check('.worktrees/copy')]).toEqual([before, before]);
});

test('a refused worktree leaves nothing', async () => {
  const { world, git, commit, run } = await startRepository();
  expect((await run('/worktree create a')).stderr).toContain('there is none yet');
  commit({ '.worktrees/taken/file': 'Mine.' });
  const refusals = {
    'create main': 'There is a branch main already.',
    'create taken': 'is taken.',
    'create ../out': 'cannot be the name of a branch',
    'create main/below': 'cannot lock ref',
    'create --force': 'Write /worktree',
    'create --for two words': 'Write /worktree',
    'open nope': 'No worktree has',
    remove: 'Write /worktree',
  };
  for (const [given, message] of Object.entries(refusals))
    expect((await run(`/worktree ${given}`)).stderr).toContain(message);
  expect(git('branch')).toBe('* main');
  expect(world.read('.worktrees/taken/file')).toBe('Mine.');
});

test("a worktree's composer has a conversation of its own, which runs there", async () => {
  const script = ['Noted.', call('Bash', { command: 'pwd' }), 'Done.'];
  const { world, requests, ids } = await startChange(script, { mode: 'full-auto' });
  const editor = await startComposer(world);
  await editor.send('The password is swordfish.');
  await editor.idle();
  await editor.execute('worktree');
  const cockpit = editor.shown.at(-1)!;
  await editor.choose('Create a worktree', cockpit);
  await expect.poll(() => editor.shown).toContain(world.pathOf(composerOf('1')));
  await expect.poll(() => editor.textOf(cockpit)).toContain('worktree/1');
  expect(requests).toHaveLength(1);

  await editor.execute('send', { uri: world.uriOf(composerOf('1')) });
  await expect.poll(() => requests).toHaveLength(3);
  expect(contentsOf(requests[1]).join()).not.toContain('swordfish');
  expect(lastOf(requests[2])).toBe(world.pathOf('.worktrees/1'));
  expect(ids()).toHaveLength(2);
});

test.each(['a new server', 'the same server'])(
  'in %s, a worktree in the folder of a removed one does not resume its conversation',
  async (server) => {
    const { world, git, run, requests, ids, records } = await startChange(['Noted.', 'Noted.']);
    const same = server === 'the same server' ? await startComposer(world) : undefined;
    for (const purpose of ['First', 'Second']) {
      await run(`/worktree create a --for ${purpose}`);
      const editor = same ?? (await startComposer(world));
      await editor.execute('run', { uri: world.uriOf(composerOf('a')), text: purpose });
      await expect.poll(() => JSON.stringify(requests)).toContain(purpose);
      await expect.poll(() => ids().every((id) => records(id).at(-1).type === 'end')).toBe(true);
      if (!same) await editor.request('shutdown', undefined);
      git('worktree', 'remove', '.worktrees/a');
      git('branch', '--delete', 'a');
    }
    expect(contentsOf(requests[1]).join()).not.toContain('First');
  },
);
