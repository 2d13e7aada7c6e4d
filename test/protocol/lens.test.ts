import { describe, expect, test } from 'vitest';
import type { CodeLens } from 'vscode-languageserver';
import { shareEditor, type User } from '../support/shared-editor.ts';
import { crlf, fileOf, onName } from '../support/skill-files.ts';
import { skill } from '../support/world.ts';

const lenses = async (user: User) =>
  ((await user.ask('codeLens')) as CodeLens[]).map(({ command }) => command!);
const titles = async (user: User) => (await lenses(user)).map(({ title }) => title);
const published = (name: string) => fileOf(name, 'skills');

describe.each(['neovim', 'vscode'] as const)('in %s', (profile) => {
  const open = shareEditor(profile);

  test('the lens gives agents, cost and users, and each opens the facts behind it', async () => {
    const user = await open({
      // 400 bytes, then 4,000 that are reached twice and count once, and 4.
      [published('a')]: crlf(onName(skill('a', '!$b\n!$c '.padEnd(400, 'x')))),
      [published('b')]: skill('b', 'x'.repeat(4000)),
      [published('c')]: skill('c', '!$b.'),
      [published('d')]: skill('d', '!$a, and again /a'),
      'skills/a/notes.md': 'The `a` skill does not use itself.',
      'AGENTS.md': 'Use $a.',
    });
    expect(await titles(user)).toEqual([
      'Loads in all 6 agents',
      '~100 tokens, ~1,100 with attachments',
      '2 users',
      'Try',
    ]);

    const [, , users, attempt] = await lenses(user);
    await user.request('workspace/executeCommand', users!);
    expect(user.world.read(user.shown[0]!)).toMatch(
      /Codex[^]*`b` +\| \\?~1,000 tokens[^]*`skills\/d\/SKILL.md:6` +\| attaches it/,
    );
    await user.request('workspace/executeCommand', attempt!);
    expect(user.shown[1]).toMatch(/\.compose\.md$/);
  });

  test('a new skill loads in every agent, Claude Code by its link', async () => {
    const user = await open({});
    await user.execute('newSkill', { name: 'a', uri: user.world.uriOf('AGENTS.md') });
    await user.type(fileOf('a'), onName(user.world.read(fileOf('a'))));
    await expect.poll(async () => (await titles(user))[0]).toBe('Loads in all 6 agents');
  });

  test('it follows unsaved edits', async () => {
    const user = await open({ [published('a')]: onName(skill('a')) });
    await user.type(
      published('a'),
      onName(skill('a', 'Do it.', 'argument-hint: [file]', 'user-invocable: false')),
    );
    expect(await titles(user)).toEqual([
      'Loads in 5 of 6 agents, not in Copilot CLI',
      '~2 tokens',
      'No users',
    ]);
  });
});
