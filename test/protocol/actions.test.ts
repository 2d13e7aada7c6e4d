import { describe, expect, test } from 'vitest';
import { PROFILES } from '../support/editor.ts';
import { shareEditor, type User } from '../support/shared-editor.ts';
import { crlf, fileOf, onName, ROOT } from '../support/skill-files.ts';
import { skill, skillsIn } from '../support/world.ts';

const NOTES = fileOf('notes');
const inNotes = (name: string) => `${ROOT}/notes/${name}`;
const titles = async (user: User, only?: string[]) => (await user.actions(only)).map(({ title }) => title);

/** Saves, and gives what the command line then finds. */
async function findings(user: User) {
  await user.saveAll();
  return (await user.world.json(['check', '--format', 'json'])).diagnostics;
}

describe.each(PROFILES)('in %s', (profile) => {
  const open = shareEditor(profile);

  test('a missing skill is created beside the one that attaches it, and shown', async () => {
    const user = await open({ [NOTES]: skill('notes', '😀 !$hou‸se-style') });
    await user.runAction('Create the skill `house-style`');
    await expect.poll(() => user.shown).toEqual([fileOf('house-style')]);
    expect(user.textOf(fileOf('house-style'))).toContain('name: house-style');
    await expect.poll(() => user.rules(NOTES)).toEqual([]);
  });

  test('a missing file is created with its folder', async () => {
    const user = await open({ [NOTES]: crlf(skill('notes', '😀 See [it](références/style%20gu‸ide.md).')) });
    await user.runAction('Create `références/style guide.md`');
    expect(user.textOf(inNotes('références/style guide.md'))).toBe('# Style guide\r\n');
    await expect.poll(() => user.rules(NOTES)).toEqual([]);
  });

  test('an ambiguous name is qualified', async () => {
    const user = await open({
      [NOTES]: crlf(skill('notes', '😀 !$‸style')),
      ...skillsIn('.claude/skills', { style: 'One.' }),
      ...skillsIn('.codex/skills', { style: 'Two.' }),
    });
    await user.runAction('Change to `codex:style`');
    expect(user.textOf(NOTES)).toBe(crlf(skill('notes', '😀 !$codex:style')));
  });

  test('a finding is suppressed', async () => {
    const user = await open({ [NOTES]: skill('notes', '!$‸gone') });
    await expect.poll(() => user.rules(NOTES)).toEqual(['attachment-missing']);
    await user.runAction('Suppress `attachment-missing` on this line');
    await expect.poll(() => user.rules(NOTES)).toEqual([]);
  });

  test('fix all is a source action that mends the whole file', async () => {
    const body = (name: string) => `‸Start.\n\n[a](${name}.md) 😀 [b](${name}.md)`;
    const user = await open({ [NOTES]: crlf(skill('notes', body('GUIDE'))), [inNotes('guide.md')]: '' });
    const [action, other] = await user.actions(['source.fixAll']);
    expect([action?.kind, other]).toEqual(['source.fixAll', undefined]);
    await user.apply(action?.edit);
    expect(user.textOf(NOTES)).toBe(crlf(skill('notes', body('guide').slice(1))));
    expect(await user.actions(['source.fixAll'])).toEqual([]);
  });

  test('a section becomes a required skill, with the arguments, permissions and paths that it needs', async () => {
    const fields = ['arguments: [env]', 'allowed-tools:\n  - Bash(date)'];
    const section = (lead: string) =>
      `## Final checks\n\n😀 Check $env on !\`date\`. See [it](${lead}guide.md), \`${lead}scripts/a.py\`.`;
    const user = await open({
      [NOTES]: crlf(skill('notes', `Start.\n\n‸${section('')}\n‸\nEnd.`, ...fields)),
      [inNotes('guide.md')]: 'Text.',
      [inNotes('scripts/a.py')]: '',
    });
    await user.runAction('Extract to a required skill `final-checks`');
    expect(user.textOf(NOTES)).toBe(
      crlf(skill('notes', 'Start.\n\n## Final checks\n\n!$final-checks -- $ARGUMENTS\n\nEnd.', ...fields)),
    );
    expect(user.textOf(fileOf('final-checks'))).toContain(
      crlf(`user-invocable: false\n${fields.join('\n')}\n---\n\n${section('../notes/')}\n`),
    );
    expect(await findings(user)).toEqual([]);
  });

  test('a section becomes a reference file, and links across the cut still hold', async () => {
    const user = await open({
      [NOTES]: skill(
        'notes',
        '# Top\n\n[d](#deep) [e](#errors)\n\n‸## Errors\n\n[up](#top) [g](guide.md) `scripts/a.py`\n\n### Deep‸',
      ),
      [inNotes('guide.md')]: 'Text.',
      [inNotes('scripts/a.py')]: '',
      [inNotes('references/errors.md')]: 'Taken.',
    });
    await user.runAction('Extract to `references/errors-2.md`');
    const file = 'references/errors-2.md';
    expect(user.textOf(NOTES)).toBe(
      skill('notes', `# Top\n\n[d](${file}#deep) [e](#errors)\n\n## Errors\n\nRead [${file}](${file}).`),
    );
    expect(user.textOf(inNotes(file))).toBe(
      '## Errors\n\n[up](../SKILL.md#top) [g](../guide.md) `scripts/a.py`\n\n### Deep\n',
    );
  });

  test('a folder is renamed to match the name, and links to it follow', async () => {
    const user = await open({
      [fileOf('old')]: onName(skill('notes')),
      [fileOf('a')]: skill('a', '[n](../old/SKILL.md)'),
    });
    await user.runAction((await titles(user)).find((title) => title.startsWith('Rename the folder'))!);
    await expect.poll(() => user.world.exists(NOTES)).toBe(true);
    expect(user.textOf(fileOf('a'))).toContain('[n](../notes/SKILL.md)');
  });

  test('a folder is added as a root from a skill in it, and the settings keep their other keys', async () => {
    const user = await open({
      'my skills/skills/writing/style/SKILL.md': onName(skill('style')),
      [NOTES]: skill('notes', '!$style'),
      '.skillwright/config.json': '{"externalSkills": ["x"]}',
    });
    await expect.poll(() => user.rules(NOTES)).toEqual(['attachment-missing']);
    const title = 'Add `my skills/skills` as a skill root';
    expect(await titles(user)).toContain(title);
    await user.type(NOTES, skill('notes', '!$‸style'));
    await user.runAction(title);
    await expect.poll(() => user.rules(NOTES)).toEqual([]);
    expect(JSON.parse(user.world.read('.skillwright/config.json'))).toEqual({
      externalSkills: ['x'],
      roots: ['my skills/skills'],
    });
  });

  test('"New skill" needs no prompt', async () => {
    const user = await open({ [NOTES]: onName(skill('notes')), ...skillsIn(ROOT, { 'new-skill': '' }) });
    await user.runAction('New skill');
    expect(user.shown).toEqual([fileOf('new-skill-2')]);
  });
});

describe('what is not offered', () => {
  const open = shareEditor('vscode');
  const SKILL = 'Extract to a required skill `notes-part`';
  const FILE = 'Extract to `references/details.md`';

  test.each([
    ['‸Two words.‸', [SKILL, FILE]],
    ['‸One‸ word.', []],
    ['‸Half a wo‸rd.', []],
    ['‸Text\n```\nhalf‸ a fence\n```', []],
    ['```\n‸in a fence‸\n```', []],
    ['‸See [a‸ link](#x).', []],
    ['‸See [a][ref].‸\n\n[ref]: https://example.com', []],
    ['‸Run !`date` now.‸', [SKILL]],
    ['‸Do $ARGUMENTS now.‸', [SKILL]],
    ['First, ‸do $ARGUMENTS now.‸', []],
    ['‸Look in ${CLAUDE_SKILL_DIR} now.‸', []],
  ])('extracting %j', async (body, offered) => {
    expect(await titles(await open({ [NOTES]: skill('notes', body) }), ['refactor.extract'])).toEqual(
      offered,
    );
  });

  test('no change on a line that is in order', async () => {
    expect(await titles(await open({ [NOTES]: skill('notes', 'Do ‸it.') }))).toEqual(['Try this skill']);
  });

  test('no file is created outside the skill, and none is replaced', async () => {
    const user = await open({ [NOTES]: skill('notes', '[x](../‸other/x.md)') });
    expect((await titles(user)).filter((title) => title.startsWith('Create'))).toEqual([]);
    const changes = [{ kind: 'create', path: user.world.pathOf(NOTES), text: '' }];
    await user.execute('finishAction', { changes });
    expect(user.world.read(NOTES)).toContain('name: notes');
    expect(user.messages.join()).toContain('exists already');
  });

  test('a root outside the project is refused, and broken settings are left alone', async () => {
    const user = await open({ ...skillsIn('skills', { a: '' }), '.skillwright/config.json': '{"roots": [' });
    const add = (name: string) => user.execute('addRoot', { uri: user.world.uriOf(name) });
    expect(await add('skills')).toMatchObject({ error: { code: 'invalid-settings' } });
    expect(user.world.read('.skillwright/config.json')).toBe('{"roots": [');
    expect(await add('gone')).toMatchObject({ error: { code: 'invalid-input' } });
    user.world.write({ out: { link: user.world.home } });
    expect(await add('out')).toMatchObject({
      error: { message: expect.stringContaining('outside the project') },
    });
  });
});
