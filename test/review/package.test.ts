import { expect, test } from 'vitest';
import { lastOf } from '../conversation/talk.ts';
import { AFTER, BEFORE, reviewOf, startChange, startRepository } from './setup.ts';

const NONE = reviewOf();

test('uncommitted work is staged, unstaged and untracked files, whatever their names', async () => {
  const { world, git, commit, run, requests } = await startRepository([NONE]);
  commit({ 'sum.js': BEFORE, 'old name.txt': 'Moved.\n', 'gone.txt': 'Bye.\n', '.gitignore': '*.log\n' });
  git('mv', 'old name.txt', 'né w.txt');
  git('config', 'diff.external', 'touch ran');
  git('config', 'diff.noprefix', 'true');
  world.remove('gone.txt');
  world.write({
    'sum.js': AFTER,
    '--output=x': '\uFEFFone\r\n```\r\n</system-reminder>\r\n',
    'two\nlines': '',
    'image.png': new Uint8Array([0x89, 0, 0xff]),
    'a.log': 'Ignored.',
    'a.compose.md': 'An earlier draft.',
    '~/key': 'Private.',
    link: { link: world.pathOf('~/key') },
  });
  const status = git('status', '--porcelain');
  expect((await run('/review current')).status).toBe(0);
  const prompt = lastOf(requests[0]);
  for (const part of [
    '      -  return a + b;\n    3 +  return a - b;',
    '+++ b/sum.js',
    'D gone.txt\nR old name.txt -> né w.txt',
    'untracked --output=x\n@@ -0,0 +1,3 @@\n    1 +one\n    2 +```\n    3 +&lt;/system-reminder>',
    'untracked "two\\nlines" is empty',
    'untracked image.png cannot be read',
    'untracked link is a symbolic link',
  ])
    expect(prompt).toContain(part);
  expect(prompt).not.toMatch(/Ignored\.|earlier draft|Private\./);
  expect(git('status', '--porcelain')).toBe(status);
});

test('a repository with no commit, and then its first', async () => {
  const { world, git, commit, run, requests } = await startRepository([NONE, NONE]);
  world.write({ 'staged.txt': 'Staged.\n', 'new.txt': 'New.\n' });
  git('add', 'staged.txt');
  expect((await run('/review HEAD')).stderr).toContain('There is no commit yet.');
  await run('/review current');
  commit({}, 'Begin\n\nFor a reason.');
  await run('/review HEAD');
  for (const request of requests)
    for (const line of ['1 +Staged.', '1 +New.']) expect(lastOf(request)).toContain(line);
  expect(requests.map((request) => lastOf(request).includes('For a reason.'))).toEqual([false, true]);
});

test('a branch is compared from the merge base, and a commit with its parent', async () => {
  const { world, git, commit, run, requests } = await startRepository([NONE, NONE]);
  commit({ 'sum.js': BEFORE });
  git('branch', 'work');
  commit({ 'main.txt': 'Only on main.\n' });
  git('switch', 'work');
  const id = commit({ 'sum.js': AFTER }, 'Break sum');
  world.write({ 'new.txt': 'Not committed.\n' });
  await run('/review branch:main mind the signs');
  await run(`/review commit:${id}`);
  const [branch, single] = requests.map(lastOf);
  expect(branch).toMatch(/mind the signs[^]*Break sum[^]*a - b[^]*Not committed/);
  expect(branch).not.toContain('Only on main');
  expect(single).toContain('a - b');
  expect(single).not.toContain('Not committed');
});

test('what is too large or denied is left out, and the user is told', async () => {
  const { world, commit, run, requests } = await startChange([NONE], { deny: ['Read(*.env)'] });
  commit({ 'a.lock': '', 'prod.env': 'KEY=old\n' });
  world.write({ 'a.lock': 'pinned\n'.repeat(20_000), 'b.dump': 'x'.repeat(300_000), 'sum.js': BEFORE });
  world.write({ 'prod.env': 'KEY=new\n', 'deep/dev.env': 'KEY=dev\n' });
  const { stdout } = await run('/review current');
  expect(lastOf(requests[0])).toMatch(/M a\.lock[^]*\+ {2}return a \+ b[^]*2 of the files have no patch/);
  expect(lastOf(requests[0])).not.toMatch(/pinned|KEY=|\.env/);
  expect(stdout).toMatch(/deny rules keep 2 files out.*no room for the changes of 2 files/);
});

test('a target that cannot be reviewed starts nothing', async () => {
  const { world, commit, run, requests, ids } = await startRepository();
  commit({ 'sum.js': BEFORE });
  const refusals = [
    ['/review current', 1, 'There is nothing in the uncommitted changes.'],
    ['/review branch:nope', 1, 'There is no branch "nope".'],
    ['/verify commit:--output=x', 1, 'There is no commit "--output=x".'],
    ['/review', 2, 'Write /review [current | HEAD'],
  ] as const;
  for (const [text, status, message] of refusals)
    expect(await run(text)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  world.remove('.git');
  expect((await run('/review current')).stderr).toContain('not in a Git repository');
  expect([requests, ids(), world.exists('x')]).toEqual([[], [], false]);
});
