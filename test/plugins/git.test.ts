import fs from 'node:fs';
import { expect, test } from 'vitest';
import { runGit, type GitRequest } from '../../server/app/git.ts';
import { processes } from '../../server/system/processes.ts';
import { pluginWorld } from './setup.ts';

function repository() {
  const world = pluginWorld();
  const folder = world.publish({ 'a.txt': 'old\n', '.gitattributes': '* diff=own\n' });
  world.write({ [`${folder}/a.txt`]: 'new\n', '~/note': `#!/bin/sh\ntouch '${world.home}/ran'\n` });
  fs.chmodSync(world.pathOf('~/note'), 0o755);
  const git = (request: Omit<GitRequest, 'folder'>) => runGit(processes, { folder, ...request });
  return { world, folder, git };
}

test.each(['core.fsmonitor', 'diff.external', 'diff.own.textconv'])(
  "a repository's %s is not run",
  async (key) => {
    const { world, folder, git } = repository();
    world.git(folder, 'config', key, world.pathOf('~/note'));
    expect(await git({ command: ['diff'], names: ['HEAD'] })).toMatchObject({
      stdout: expect.stringContaining('-old\n+new'),
    });
    expect(world.exists('~/ran')).toBe(false);
    world.git(folder, 'diff', 'HEAD');
    expect(world.exists('~/ran')).toBe(true);
  },
);

test('a name cannot become an option, and a failure keeps its status', async () => {
  const { world, git } = repository();
  expect(await git({ command: ['diff'], names: [`--output=${world.home}/out`] })).toMatchObject({
    ok: false,
  });
  expect(world.exists('~/out')).toBe(false);
  expect(await git({ command: ['diff', '--quiet'] })).toMatchObject({ ok: false, status: 1 });
  expect(await git({ command: ['status'], signal: AbortSignal.abort() })).toMatchObject({
    error: { code: 'cancelled' },
  });
});
