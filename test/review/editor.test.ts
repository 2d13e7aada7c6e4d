import { expect, test } from 'vitest';
import { COMPOSER, startComposer } from '../conversation/composer.ts';
import { lastOf } from '../conversation/talk.ts';
import { AFTER, finding, reviewOf, startChange } from './setup.ts';

test('findings become diagnostics in the project only, until they are cleared', async () => {
  const elsewhere = ['../home/notes', 'link', 'missing.js', '.'].map((path) => finding({ path, line: 1 }));
  const report = reviewOf(
    finding({ priority: 2, endLine: 99 }),
    finding({ line: 5, endLine: 5 }),
    ...elsewhere,
  );
  const { world } = await startChange([report]);
  world.write({ '~/notes': 'Mine.\n', link: { link: '../home/notes' } });
  const editor = await startComposer(world);
  await editor.send('/review current');
  await expect
    .poll(() => editor.diagnostics('sum.js'))
    .toMatchObject([
      {
        severity: 2,
        message: 'Finding 6 [P2]: sum subtracts\nsum(1, 2) is -1.',
        range: { start: { line: 2 }, end: { line: 3 } },
      },
    ]);
  for (const name of ['~/notes', 'link', 'missing.js']) expect(editor.diagnostics(name)).toBeUndefined();
  await expect.poll(() => JSON.stringify(editor.messages)).toContain('Only the transcript has 5 findings');
  await editor.execute('review', { arguments: '--clear' });
  await expect.poll(() => editor.diagnostics('sum.js')).toEqual([]);
});

test("the picker offers commits, and a commit's lines are followed to the present", async () => {
  const { world, commit, requests } = await startChange([reviewOf(finding())]);
  const id = commit({}, 'Break sum');
  commit({ 'sum.js': `// One.\n// Two.\n${AFTER}` });
  const editor = await startComposer(world);
  await editor.execute('review');
  expect(requests).toEqual([]);
  editor.answers.push('Another commit', `${id} Break sum`);
  await editor.execute('review');
  await expect.poll(() => editor.diagnostics('sum.js')).toMatchObject([{ range: { start: { line: 4 } } }]);
  expect(lastOf(requests[0])).toContain(`Review commit ${id}`);

  editor.answers.push('Custom instructions');
  await editor.execute('verify');
  await expect.poll(() => editor.textOf(editor.shown.at(-1)!)).toBe('/verify ');
});

test('targets, branches and options complete', async () => {
  const { world, git } = await startChange();
  for (const name of ['work', 'aside']) git('switch', '--create', name);
  const editor = await startComposer(world);
  const commit = `commit:${git('rev-parse', '--short', 'HEAD')}`;
  const expected = {
    '/verify ': ['current', 'HEAD', 'branch:main', 'branch:work', commit],
    '/review branch:w': ['branch:work'],
    '/review --': ['--clear'],
    '/review current ': [],
    '/worktree ': ['status', 'list', 'create', 'open'],
    '/worktree create a --clean ': ['--for'],
    '/worktree create --for "the ': [],
    '/worktree open ': ['aside'],
  };
  for (const [text, labels] of Object.entries(expected)) {
    await editor.type(COMPOSER, `${text}‸`);
    const found = await editor.request('textDocument/completion', editor.at(COMPOSER));
    expect([text, found?.items.map(({ label }) => label) ?? []]).toEqual([text, labels]);
  }
});
