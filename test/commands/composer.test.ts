import { describe, expect, test } from 'vitest';
import { SLASH_NAMES } from '../../shared/commands/slash-names.ts';
import { SLASH_ROWS } from '../../shared/commands/slash.ts';
import { inProject, SETTINGS } from '../conversation/talk.ts';
import { shareEditor } from '../support/shared-editor.ts';
import { createWorld } from '../support/world.ts';

const DRAFT = 'a.compose.md';
const SENT = '<!-- skillwright: sent -->';
const SKILLS = { ...inProject('audit'), ...inProject('style') };

test("the linter's list of commands is the table's", () => {
  expect(SLASH_NAMES).toEqual(SLASH_ROWS.map(({ name }) => name));
});

describe('in a composer', () => {
  const open = shareEditor('neovim');
  const labelsAt = async (text: string, file = DRAFT) => {
    const user = await open({ ...SKILLS, [file]: text });
    return (await user.ask('completion'))?.items.map(({ label }) => label) ?? [];
  };

  test.each([
    ['/mo‸', ['mode', 'model']],
    [`Hello\r\n\r\n${SENT}\r\n\r\n  /tok‸`, ['tokens']],
    ['See /mo‸', []],
    ['\\/mo‸', []],
    ['/mo‸/hosts', []],
    ['/mode ‸', ['ask', 'edits', 'full-auto']],
    ['/mode f‸', ['full-auto']],
    ['/mode ask ‸', []],
    ['/skills ‸', ['list', 'help', 'enable', 'disable']],
    ['/skills disable aud‸', ['audit']],
    ['/skills enable ‸', []],
    ['/tools help B‸', ['Bash']],
    ['/help rem‸', ['remember']],
    ['/queue ‸', ['send', 'clear', 'remove']],
    ['/btw what is $aud‸', []],
    ['/implement plan.md with $aud‸', ['audit']],
  ])('%j completes to %j', async (text, labels) => {
    expect(await labelsAt(text)).toEqual(labels);
  });

  test('a name that takes arguments brings its blank, and replaces the whole word', async () => {
    const user = await open({ [DRAFT]: '/sk‸ils' });
    const [{ textEdit }] = (await user.ask('completion')).items;
    expect([user.textAt(textEdit.range), textEdit.newText]).toEqual(['skils', 'skills ']);
  });

  test('hover and the hint say what a command takes', async () => {
    const user = await open({ [DRAFT]: '/res‸ume ' });
    expect((await user.ask('hover')).contents.value).toMatch(/`\/resume \[ID]`\n\nContinues a conversation/);
    expect(await user.ask('inlayHint')).toMatchObject([{ label: '[ID]' }]);
  });

  test.each([
    ['/skils‸ list', 'Change to `/skills`', '/skills list'],
    ['/audit‸ src', 'Change to `$audit`', '$audit src'],
    ['/tmp‸ is full', 'Escape the slash', '\\/tmp is full'],
  ])('%j offers %j', async (text, title, mended) => {
    const user = await open({ ...SKILLS, [DRAFT]: text });
    await user.runAction(title);
    expect(user.textOf(DRAFT)).toBe(mended);
  });

  test.each([
    [DRAFT, '/skils $stile', ['unknown-command']],
    [DRAFT, '/btw is $stile a skill?', []],
    [DRAFT, '/implement plan.md $stile', ['unknown-mention']],
    [DRAFT, '/etc/hosts is wrong', []],
    [DRAFT, '\\/tmp is full', []],
    [DRAFT, `/skils\n\n${SENT}\n`, []],
    ['edit-0123abcd.compose.md', '/context', []],
  ])('in %s, %j has the findings %j', async (file, text, rules) => {
    const user = await open({ ...SKILLS, [file]: `${text}‸` });
    await expect.poll(() => user.rules(file)).toEqual(rules);
  });

  test('a command has Send, and neither a plan nor a prompt', async () => {
    const user = await open({ [DRAFT]: '/skills‸' });
    expect((await user.actions()).map(({ title }) => title)).toEqual(['Send']);
  });

  test("our commands are not offered in a draft for the user's agent", async () => {
    expect(await labelsAt('/mo‸', 'edit-0123abcd.compose.md')).toEqual([]);
  });
});

test('plan and prepare read a slash as Send does', async () => {
  const world = createWorld({ ...SKILLS, [SETTINGS]: '{}' });
  const [escaped, command, unknown] = await Promise.all([
    world.run(['prepare', '\\/new is a command']),
    world.run(['prepare', '--json', '/new']),
    world.run(['plan', '/audit src']),
  ]);
  expect(escaped.stdout).toBe('/new is a command\n');
  expect(JSON.parse(command.stdout).error.code).toBe('not-a-prompt');
  expect(unknown).toMatchObject({ status: 1, stderr: expect.stringContaining('The skill is $audit.') });
});
