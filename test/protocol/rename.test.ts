import { describe, expect, test } from 'vitest';
import { PROFILES } from '../support/editor.ts';
import { shareEditor, type User } from '../support/shared-editor.ts';
import { crlf, fileOf, onName, ROOT } from '../support/skill-files.ts';
import { skill, skillsIn } from '../support/world.ts';

/** Renames, saves, and waits for the folder. */
async function rename(user: User, newName: string, root = ROOT) {
  await user.apply(await user.ask('rename', { newName }));
  await user.saveAll();
  await expect.poll(() => user.world.exists(fileOf(newName, root))).toBe(true);
}

describe.each(PROFILES)('in %s', (profile) => {
  const open = shareEditor(profile);

  test('a skill gets its new name and folder, in open and unopened files, and examples are spared', async () => {
    const body = (name: string) =>
      `😀 !$${name}\n!$${name} -- x\n\n\`\`\`\n!$style\n\`\`\`\n\`!$style\` !$style-two`;
    const user = await open({
      [fileOf('style')]: onName(skill('style')),
      [`${ROOT}/style/références/a b.md`]: 'Kept.',
      [fileOf('notes')]: crlf(skill('notes', body('style'))),
      [fileOf('style-two')]: skill('style-two'),
    });
    await rename(user, 'tone');
    expect(user.world.exists(`${ROOT}/style`)).toBe(false);
    expect(user.world.read(fileOf('tone'))).toBe(skill('style').replace('name: style', 'name: tone'));
    expect(user.world.read(`${ROOT}/tone/références/a b.md`)).toBe('Kept.');
    expect(user.world.read(fileOf('notes'))).toBe(crlf(skill('notes', body('tone'))));
    const listed = () => user.execute('list', { uri: user.world.uriOf(fileOf('notes')) });
    await expect
      .poll(listed)
      .toMatchObject({ skills: ['notes', 'style-two', 'tone'].map((name) => ({ name })) });
  });

  test('it starts from a reference, and keeps what was not yet saved', async () => {
    const user = await open(skillsIn(ROOT, { style: 'Old.', notes: '' }));
    await user.type(fileOf('style'), skill('style', 'Typed just now.'));
    await user.type(fileOf('notes'), skill('notes', '😀 !$st‸yle'));
    const prepared = await user.ask('prepareRename');
    expect([user.textAt(prepared.range), prepared.placeholder]).toEqual(['style', 'style']);
    await rename(user, 'tone');
    expect(user.world.read(fileOf('tone'))).toMatch(/name: tone[^]*Typed just now/);
    expect(user.world.read(fileOf('notes'))).toContain('😀 !$tone');
  });

  test('an argument is renamed in its declaration, the hint, templates and injections', async () => {
    const text = (name: string, escaped: string) =>
      skill(
        'ship',
        `To $${name}, not $environment or ${escaped}.\n!$other -- $${name}\n!\`echo $${name}\``,
        `arguments: [service, "${name}"]`,
        `argument-hint: "[service] [${name}]"`,
      );
    const user = await open({ [fileOf('ship')]: text('env', '\\$env').replace('To $', 'To $‸') });
    await user.apply(await user.ask('rename', { newName: 'stage' }));
    expect(user.textOf(fileOf('ship'))).toBe(text('stage', '$env'));
  });
});

describe('in an editor that may save at any moment', () => {
  const open = shareEditor('vscode', { movesFirst: true });

  test('no file is edited at the place that it leaves', async () => {
    const user = await open({
      [fileOf('style')]: onName(skill('style')),
      [`${ROOT}/style/more.md`]: '😀 Use $style.',
      [fileOf('a')]: skill('a', '[style](../style/SKILL.md)'),
    });
    const edit = await user.ask('rename', { newName: 'tone' });
    const [{ kind, oldUri, newUri }] = edit.documentChanges;
    expect(kind).toBe('rename');
    expect(await user.request('workspace/willRenameFiles', { files: [{ oldUri, newUri }] })).toBeNull();
    await user.apply(edit);
    expect(user.textOf(fileOf('tone'))).toContain('name: tone');
    expect(user.textOf(`${ROOT}/tone/more.md`)).toBe('😀 Use $tone.');
    expect(user.textOf(fileOf('a'))).toContain('[tone](../tone/SKILL.md)');
  });
});

describe('in an editor that cannot move files', () => {
  const open = shareEditor('eglot');

  test('the folder stays until the rename is saved, and the new file is then shown without the focus', async () => {
    const user = await open({
      [fileOf('style')]: onName(skill('style')),
      [fileOf('a')]: skill('a', '!$style'),
    });
    const moved: { oldUri: string; newUri: string }[] = [];
    user.connection.onNotification('skillwright/didMove', (move) => void moved.push(move));
    const shown: object[] = [];
    user.connection.onRequest('window/showDocument', (params) => ({ success: shown.push(params) > 0 }));
    await user.ask('rename', { newName: 'declined' });
    await user.type(fileOf('style'), onName(skill('style', 'Another edit.')));
    await user.saveAll();
    await user.apply(await user.ask('rename', { newName: 'tone' }));
    expect(user.messages.at(-1)).toBe('Save the changed files, and the folder is renamed to tone.');
    expect(user.world.exists(fileOf('style'))).toBe(true);

    await user.saveAll();
    await expect.poll(() => shown).toEqual([{ uri: user.world.uriOf(fileOf('tone')), takeFocus: false }]);
    expect(moved.map((move) => Object.values(move).map(user.nameOf))).toEqual([
      [`${ROOT}/style`, `${ROOT}/tone`],
    ]);
  });

  test('a file that Emacs sends with LF and saves with CRLF counts as saved', async () => {
    const user = await open({ [fileOf('style')]: crlf(skill('style')) });
    await user.type(fileOf('style'), onName(skill('style')));
    await user.apply(await user.ask('rename', { newName: 'tone' }));
    user.world.write({ [fileOf('style')]: crlf(user.textOf(fileOf('style'))) });
    await expect.poll(() => user.world.exists(fileOf('tone'))).toBe(true);
  });
});

describe('names', () => {
  const open = shareEditor('neovim');

  test.each([
    ['Tone', 'not a valid name'],
    ['../up', 'not a valid name'],
    ['a--b', 'not a valid name'],
    ['', 'not a valid name'],
    ['x'.repeat(65), 'not a valid name'],
    ['2048', 'YAML'],
    ['null', 'YAML'],
    ['1e3', 'YAML'],
    ['notes', `taken by ${fileOf('notes')}`],
    ['published', 'taken by skills/published/SKILL.md'],
    ['assets', `${ROOT}/assets exists already`],
    ['fonts', `${ROOT}/Fonts exists already`],
    ['env', 'has an argument `env`'],
  ])('%j is refused for a skill', async (newName, reason) => {
    const user = await open({
      [fileOf('style')]: onName(skill('style')),
      [fileOf('notes')]: skill('notes', '!$style', 'arguments: [env]'),
      [`${ROOT}/assets/logo.svg`]: '',
      [`${ROOT}/Fonts/a.ttf`]: '',
      ...skillsIn('skills', { published: '' }),
    });
    await expect(user.ask('rename', { newName })).rejects.toThrow(reason);
  });

  test.each([
    ['1', 'not a valid name'],
    ['two words', 'not a valid name'],
    ['true', 'not a valid name'],
    ['ARGUMENTS', 'not a valid name'],
    ['service', 'has an argument `service`'],
    ['HOME', 'The body has `$HOME`'],
    ['other', 'The body has `$other`'],
  ])('%j is refused for an argument', async (newName, reason) => {
    const user = await open({
      [fileOf('a')]: skill('a', '$env in $HOME !$other', 'arguments: [service, ‸env]'),
    });
    await expect(user.ask('rename', { newName })).rejects.toThrow(reason);
  });

  test('a skill that was never saved has no folder to move', async () => {
    const user = await open({});
    await user.type(fileOf('a'), onName(skill('a')));
    await expect(user.ask('rename', { newName: 'b' })).rejects.toThrow('Save the skill first');
  });

  test('plain text cannot be renamed, and an unknown name says why', async () => {
    const user = await open({ [fileOf('a')]: skill('a', 'Pl‸ain') });
    expect(await user.ask('prepareRename')).toBeNull();
    await user.type(fileOf('a'), skill('a', '!$‸gone'));
    await expect(user.ask('prepareRename')).rejects.toThrow('No skill is called `gone`');
  });

  test.each([
    ['name: "style" # quoted', 'name: "tone" # quoted'],
    ['name: My Style', 'name: tone'],
    ['name:', 'name: tone'],
    ['license: MIT', 'name: tone\nlicense: MIT'],
  ])('the header line %j becomes %j', async (before, after) => {
    const text = (line: string) => `---\n${line}\ndescription: Use it.\n---\n`;
    const user = await open({ [fileOf('style')]: text(before), [fileOf('a')]: skill('a', '!$‸style') });
    await rename(user, 'tone');
    expect(user.world.read(fileOf('tone'))).toBe(text(after));
  });

  test('prefixes that told namesakes apart go, on both skills', async () => {
    const user = await open({
      [fileOf('style', '.claude/skills')]: skill('style', 'One.'),
      [fileOf('style', '.codex/skills')]: skill('style', 'Two.'),
      [fileOf('a')]: skill('a', '!$claude:‸style !$codex:style'),
    });
    await rename(user, 'tone', '.claude/skills');
    expect(user.world.read(fileOf('a'))).toContain('!$tone !$style');
    expect(user.world.read(fileOf('style', '.codex/skills'))).toBe(skill('style', 'Two.'));
  });

  test("a plugin's prefix stays, and another plugin's skill of that name is left alone", async () => {
    const user = await open({
      'one/.claude-plugin/plugin.json': '{"name": "one"}',
      'two/.claude-plugin/plugin.json': '{"name": "two"}',
      ...skillsIn('one/skills', { style: 'One.' }),
      ...skillsIn('two/skills', { style: 'Two.', a: '!$one:‸style !$style' }),
    });
    await rename(user, 'tone', 'one/skills');
    expect(user.world.read(fileOf('a', 'two/skills'))).toContain('!$one:tone !$style');
  });

  test('the copy that is kept for another agent is renamed too', async () => {
    const bodies = { style: 'Same.', a: '!$style' };
    const user = await open({ ...skillsIn(ROOT, bodies), ...skillsIn('.claude/skills', bodies) });
    await user.type(fileOf('style'), onName(skill('style', 'Same.')));
    await rename(user, 'tone');
    expect(user.world.read(fileOf('tone', '.claude/skills'))).toContain('name: tone');
    expect(user.world.read(fileOf('a', '.claude/skills'))).toContain('!$tone');
  });

  test('a repository that is one skill keeps its folder', async () => {
    const user = await open({ 'SKILL.md': onName(skill('style')) });
    const { documentChanges } = await user.ask('rename', { newName: 'tone' });
    expect(documentChanges).toMatchObject([{ edits: [{ newText: 'tone' }] }]);
  });
});
