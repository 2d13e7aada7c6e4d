import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { shareEditor, type User } from '../support/shared-editor.ts';
import { crlf, fileOf, onName, ROOT } from '../support/skill-files.ts';
import { skill } from '../support/world.ts';

const NOTES = fileOf('notes');
const inNotes = (name: string) => `${ROOT}/notes/${name}`;

function willRename(user: User, ...moves: [string, string][]) {
  const files = moves.map(([from, to]) => ({ oldUri: user.world.uriOf(from), newUri: user.world.uriOf(to) }));
  return user.request('workspace/willRenameFiles', { files });
}

describe.each(['helix', 'vscode'] as const)('in %s', (profile) => {
  const open = shareEditor(profile);

  test('every path to a file follows it, and so do the links in it', async () => {
    const body = (link: string, plain: string) =>
      `😀 [guide](${link}#top), [${plain.replace('docs/', '')}](./${link}), [x](<${plain}>)\n\n[ref]: ${link}\n\n\`\`\`md\n[example](guide.md)\n\`\`\``;
    const user = await open({
      [NOTES]: crlf(skill('notes', body('guide.md', 'guide.md'))),
      [inNotes('guide.md')]:
        '# Top\n[back](SKILL.md) [top](#top) [other](docs/other.md) [gone](gone.md) `scripts/run.py`',
      [inNotes('docs/other.md')]: '[guide](../guide.md)',
      [inNotes('scripts/run.py')]: '',
      'README.md': `[guide](${inNotes('guide.md')})`,
    });
    await user.apply(await willRename(user, [inNotes('guide.md'), inNotes('docs/où (v2).md')]));
    const escaped = 'où%20%28v2%29.md';
    expect(user.textOf(NOTES)).toBe(crlf(skill('notes', body(`docs/${escaped}`, 'docs/où (v2).md'))));
    expect(user.textOf(inNotes('guide.md'))).toBe(
      '# Top\n[back](../SKILL.md) [top](#top) [other](other.md) [gone](gone.md) `scripts/run.py`',
    );
    expect(user.textOf(inNotes('docs/other.md'))).toBe(`[guide](${escaped})`);
    expect(user.textOf('README.md')).toBe(`[guide](${inNotes(`docs/${escaped}`)})`);
  });

  test('commands and code spans follow a folder of scripts', async () => {
    const body = (folder: string) =>
      `Run \`${folder}/a.py\`.\n!\`python \${CLAUDE_SKILL_DIR}/${folder}/a.py\`\n\n\`\`\`sh\n./${folder}/a.py\n\`\`\``;
    const user = await open({ [NOTES]: skill('notes', body('scripts')), [inNotes('scripts/a.py')]: '' });
    await user.apply(await willRename(user, [inNotes('scripts'), inNotes('bin')]));
    expect(user.textOf(NOTES)).toBe(skill('notes', body('bin')));
  });

  test('a skill takes the new name of its folder, unless it cannot have it', async () => {
    const user = await open({
      [NOTES]: skill('notes'),
      [fileOf('a')]: skill('a', '!$notes [n](../notes/SKILL.md)'),
    });
    const refused = await willRename(user, [`${ROOT}/notes`, `${ROOT}/My Notes`]);
    expect(refused.documentChanges).toMatchObject([{ edits: [{ newText: '../My%20Notes/SKILL.md' }] }]);
    expect(user.messages.join()).toContain('keeps the name `notes`');
    await user.apply(await willRename(user, [`${ROOT}/notes`, `${ROOT}/memo`]));
    expect(user.textOf(NOTES)).toContain('name: memo');
    expect(user.textOf(fileOf('a'))).toContain('!$memo [n](../memo/SKILL.md)');
  });

  test('the move that a rename asked for is not followed twice, and any other file has no edits', async () => {
    const user = await open({
      [NOTES]: onName(skill('notes')),
      [fileOf('a')]: skill('a', '!$notes'),
      'x.ts': '',
    });
    const { documentChanges } = await user.ask('rename', { newName: 'memo' });
    await user.apply({ documentChanges: documentChanges.filter((each: object) => 'edits' in each) });
    expect(await willRename(user, [`${ROOT}/notes`, `${ROOT}/memo`])).toBeNull();
    expect(await willRename(user, ['x.ts', 'y.ts'])).toBeNull();
  });

  test('a move by hand is followed, also where an action has offered it', async () => {
    const user = await open({
      [NOTES]: onName(skill('memo')),
      [fileOf('a')]: skill('a', '[n](../notes/SKILL.md)'),
    });
    expect(JSON.stringify(await user.actions())).toContain('"kind":"rename"');
    await user.apply(await willRename(user, [`${ROOT}/notes`, `${ROOT}/memo`]));
    expect(user.textOf(fileOf('a'))).toContain('[n](../memo/SKILL.md)');
  });

  test('the rule that allows a script follows it', async () => {
    const text = (script: string) =>
      skill(
        'notes',
        `!\`${script}\``,
        `allowed-tools: Bash(${script}:*) Bash(\${CLAUDE_SKILL_DIR}/${script})`,
      );
    const user = await open({ [NOTES]: text('scripts/a.sh'), [inNotes('scripts/a.sh')]: '' });
    await user.apply(await willRename(user, [inNotes('scripts/a.sh'), inNotes('bin/b.sh')]));
    expect(user.textOf(NOTES)).toBe(text('bin/b.sh'));
  });
});

describe.each(['neovim', 'eglot'] as const)('a rename in %s', (profile) => {
  const open = shareEditor(profile);

  test('reaches headers, scripts, hooks, rules and paths of folders, and spares what only looks alike', async () => {
    const alike = [
      'POST /notes, `GET /notes`, the `/notes` endpoint, the route /notes, $notes = 1, src/notes/a.sh',
      `https://example.com/${ROOT}/notes/a.sh ~/${ROOT}/notes ${ROOT}/notes-old/a.sh Skill(notes-old)`,
      '```\nSkill(notes)\n```',
    ].join('\n');
    const tree = (name: string) => ({
      [fileOf(name)]: skill(
        name,
        `!\`${ROOT}/${name}/a.sh\``,
        `allowed-tools: Bash(${ROOT}/${name}/a.sh:*) Read(./${ROOT}/${name}/**)`,
        `hooks: {Stop: [{hooks: [{type: command, command: '"$CLAUDE_PROJECT_DIR"/${ROOT}/${name}/a.sh'}]}]}`,
      ),
      [`${ROOT}/${name}/a.sh`]: `cat ${ROOT}/${name}/SKILL.md # notes`,
      [fileOf('a')]: skill(
        'a',
        `In \`../${name}/\`, or ${ROOT}/${name}.\n${alike}`,
        `disallowed-tools: Skill(${name}) Skill(${name} *)`,
      ),
      'README.md': `[it](/${fileOf(name)})`,
      '.agents/hooks.json': `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "${ROOT}/${name}/a.sh"}]}]}}`,
      '.claude/settings.json': `{"permissions": {"deny": ["Skill(${name})", "Edit(${ROOT}/${name}/**)"]}}`,
    });
    const user = await open(tree('notes'));
    await user.type(NOTES, onName(user.textOf(NOTES)));
    await user.apply(await user.ask('rename', { newName: 'memo' }));
    await user.saveAll();
    await expect.poll(() => user.world.exists(fileOf('memo'))).toBe(true);
    const expected = tree('memo');
    expected[fileOf('memo')] = expected[fileOf('memo')]!.replace('help with memo', 'help with notes');
    expect(Object.keys(expected).map(user.world.read)).toEqual(Object.values(expected));
  });

  test('reaches prose, links, composers, guides, manifests, settings and symbolic links', async () => {
    const prose = (name: string) =>
      `Use $${name}, /${name} or the \`${name}\` skill. See [\`${name}\`](../${name}/SKILL.md), \`../${name}/a.py\`.\n\nTake notes.\n\n\`\`\`\n$notes\n\`\`\``;
    const user = await open({
      [NOTES]: onName(skill('notes', '[own](a.py)')),
      [inNotes('a.py')]: '',
      [fileOf('a')]: skill('a', prose('notes')),
      'CLAUDE.md': 'Run /notes, then .claude/skills/notes/a.py.',
      'README.md': `- [notes](${NOTES})`,
      '.claude/skills/notes': { link: `../../${ROOT}/notes` },
      '.claude-plugin/plugin.json': `{"name": "kit", "skills": ["./${ROOT}/notes"]}`,
      '.skillwright/disabled.json': `{"version": 1, "sources": ["project:${NOTES}"]}`,
    });
    const listed = async () =>
      (
        await user.request('workspace/executeCommand', {
          command: 'skillwright.list',
          arguments: [{ uri: user.world.uriOf('CLAUDE.md') }],
        })
      ).skills[1];
    const composer = ({ name, address }: Record<string, string>) => `$${name} and [$${name}](${address})`;
    await user.type('a.compose.md', composer(await listed()));
    await user.type(NOTES, onName(user.textOf(NOTES)));
    await user.apply(await user.ask('rename', { newName: 'memo' }));
    await user.saveAll();

    const { read, exists, pathOf } = user.world;
    await expect.poll(() => exists('.claude/skills/memo/a.py')).toBe(true);
    expect(fs.readdirSync(pathOf('.claude/skills'))).toEqual(['memo']);
    expect(read(fileOf('memo'))).toContain('[own](a.py)');
    expect(read(fileOf('a'))).toBe(skill('a', prose('memo')));
    expect(read('CLAUDE.md')).toBe('Run /memo, then .claude/skills/memo/a.py.');
    expect(read('README.md')).toBe(`- [memo](${fileOf('memo')})`);
    expect(read('.claude-plugin/plugin.json')).toContain(`"./${ROOT}/memo"`);
    await expect.poll(listed).toMatchObject({ name: 'memo', enabled: false });
    expect(read('a.compose.md')).toBe(composer(await listed()));
  });
});
