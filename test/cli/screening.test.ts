import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { COMMAND, createWorld, skill } from '../support/world.ts';

const BROKEN = 'Read [this](gone.md).\n';

test('the second thread marks clean pages and nothing else', async () => {
  const marked = {
    'a/clean.md': 'Read [this](SKILL.md).\n',
    'a/silenced.md': `<!-- skillwright-disable-next-line broken-link -->\n${BROKEN}`,
    'a/rule-off.md': 'Read [this](#gone).\n',
  };
  const unmarked = { 'a/SKILL.md': skill('a'), 'a/broken.md': BROKEN, 'a/ignored.md': '', 'README.md': '' };
  const world = createWorld({ ...marked, ...unmarked, skillwright: { link: COMMAND } });
  const names = [...Object.keys({ ...marked, ...unmarked }), 'a/vanished.md'];
  const marks = new Uint8Array(new SharedArrayBuffer(names.length));
  const workerData = {
    project: world.project,
    environment: { home: world.home, configHome: world.home, stateHome: world.home },
    settings: { rules: { 'broken-anchor': 'off' }, ignore: ['a/ignored.md'] },
    paths: names.map(world.pathOf),
    marks,
  };
  // npm installs the command as a link.
  const options = { argv: ['check', '--screen'], execArgv: [], workerData };
  await once(new Worker(world.pathOf('skillwright'), options), 'exit');
  expect(names.filter((_, position) => marks[position])).toEqual(Object.keys(marked));
});

test('among thousands of pages, every finding is reported once and in order', async () => {
  const pages = Array.from({ length: 3000 }, (_, index) => `a/pages/${1000 + index}.md`);
  const broken = pages.filter((_, index) => index % 97 === 0);
  const world = createWorld({
    'a/SKILL.md': skill('a'),
    ...Object.fromEntries(pages.map((page) => [page, broken.includes(page) ? BROKEN : 'Fine.\n'])),
  });
  const { files, diagnostics } = await world.json(['check', '--format', 'json']);
  expect(files).toBe(1);
  expect(diagnostics.map(({ path, rule }) => [path, rule])).toEqual(
    broken.map((page) => [page, 'broken-link']),
  );
});

test('the option of that thread is not one for users', async () => {
  expect(await createWorld().run(['check', '--screen'])).toMatchObject({
    status: 2,
    stderr: "error: unknown option '--screen'\n",
  });
});
