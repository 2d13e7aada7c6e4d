import { describe, expect, test } from 'vitest';
import type { CompletionItem, TextEdit } from 'vscode-languageserver';
import { PROFILES } from '../support/editor.ts';
import { shareEditor, type User } from '../support/shared-editor.ts';
import { crlf, fileOf, ROOT } from '../support/skill-files.ts';
import { skill, skillsIn } from '../support/world.ts';

const NOTES = fileOf('notes');
const TREE = {
  ...skillsIn(ROOT, { notes: '', 'house-style': '', review: '' }),
  [`${ROOT}/notes/références/the guide.md`]: '# Guide\n\n## Second part\n\nDetails.\n',
  [`${ROOT}/notes/scripts/run.py`]: '',
  [`${ROOT}/notes/.DS_Store`]: '',
};
const inBody = (body: string) => skill('notes', body, 'arguments: [service, env]');
const inHeader = (lines: string) => `---\nname: notes\n${lines}\n---\n`;

const itemsOf = async (user: User): Promise<CompletionItem[]> => (await user.ask('completion'))?.items ?? [];

/** The line that results from choosing an item. */
async function choose(user: User, label: string, name = NOTES) {
  const items = await itemsOf(user);
  expect(items.map((item) => item.label)).toContain(label);
  const edit = items.find((item) => item.label === label)!.textEdit as TextEdit;
  await user.apply({ changes: { [user.world.uriOf(name)]: [edit] } });
  return user.textOf(name).split(/\r?\n/)[edit.range.start.line];
}

describe.each(PROFILES)('in %s', (profile) => {
  const open = shareEditor(profile);

  test('completions replace just what was typed, after emoji and with CRLF', async () => {
    const user = await open(TREE);
    const cases: [text: string, label: string, line: string][] = [
      ['---\ndesc‸', 'description', 'description: '],
      ['---\nname: [\ncontext:‸\n', 'fork', 'context: fork'],
      ['---\nname: ‸\n---\n', 'notes', 'name: notes'],
      [inHeader('allowed-tools: Read Ba‸'), 'Bash', 'allowed-tools: Read Bash'],
      [inHeader('allowed-tools: [Bash(git:*), ‸]'), 'Grep', 'allowed-tools: [Bash(git:*), Grep]'],
      [inHeader('allowed-tools:\n- Read\n- W‸'), 'WebFetch', '- WebFetch'],
      [inHeader('ptc-primitives: [‸'), 'ListSkills', 'ptc-primitives: [ListSkills'],
      [inHeader('hooks:\n  Pre‸'), 'PreToolUse', '  PreToolUse:'],
      [inHeader('hooks:\n  Stop:\n    - hooks: []\n  ‸'), 'PostToolUse', '  PostToolUse:'],
      [inHeader('hooks:\n  PreToolUse:\n    - ‸'), 'matcher', '    - matcher: '],
      [inHeader('hooks:\n  PreToolUse:\n  - matcher: Edit|‸'), 'Write', '  - matcher: Edit|Write'],
      [inHeader('hooks:\n  Stop:\n    - hooks:\n        - type: ‸'), 'command', '        - type: command'],
      [
        inHeader('hooks:\n  Stop:\n    - hooks:\n      - type: command\n        t‸'),
        'timeout',
        '        timeout: ',
      ],
      [inBody('😀 !$ho‸use and'), 'house-style', '😀 !$house-style and'],
      [inBody('😀 Use $sty‸.'), 'house-style', '😀 Use $house-style.'],
      [inBody('Run /‸'), 'review', 'Run /review'],
      [inBody('To $‸'), 'env', 'To $env'],
      [inBody('To $AR‸'), 'ARGUMENTS', 'To $ARGUMENTS'],
      [inBody('```sh\ncd ${‸}\n```'), '{CLAUDE_SKILL_DIR}', 'cd ${CLAUDE_SKILL_DIR}'],
      [inBody('😀 [x](‸)'), 'références/the guide.md', '😀 [x](références/the%20guide.md)'],
      [inBody('[x](<références/the ‸>)'), 'the guide.md', '[x](<références/the guide.md>)'],
      [
        inBody('[x](références/the%20guide.md#‸)'),
        'second-part',
        '[x](références/the%20guide.md#second-part)',
      ],
      [inBody('[x](#‸\n\n# Last step'), 'last-step', '[x](#last-step'],
      [inBody('[x](../‸'), 'review/', '[x](../review/'],
      [inBody('Run `scr‸`.'), 'scripts/run.py', 'Run `scripts/run.py`.'],
      [inBody('Run scripts/‸.'), 'run.py', 'Run scripts/run.py.'],
      [
        inBody('!`python ${CLAUDE_SKILL_DIR}/‸`'),
        'scripts/run.py',
        '!`python ${CLAUDE_SKILL_DIR}/scripts/run.py`',
      ],
    ];
    for (const [text, label, line] of cases) {
      await user.type(NOTES, crlf(text));
      expect(await choose(user, label), text).toBe(line);
    }
  });

  test('an item says which agents honour it, in the format that the editor shows', async () => {
    const user = await open({ ...TREE, [NOTES]: inBody('$‸') });
    const item = (await itemsOf(user)).find(({ label }) => label === 'ARGUMENTS')!;
    expect(item.detail).toBe('skillwright, opencode, Copilot CLI and Claude Code');
    const { documentation } = await user.request('completionItem/resolve', item);
    expect(documentation.value).toContain('All that the user typed');
    expect(documentation.kind).toBe(profile === 'eglot' || profile === 'helix' ? 'plaintext' : 'markdown');
  });

  test('hover explains what is under the cursor, also in a half-typed header', async () => {
    const user = await open(TREE);
    const cases: [text: string, word: string, says: string][] = [
      ['---\nname: "\ndescr‸iption: [', 'description', 'A model picks skills'],
      [inHeader('allowed-tools: Read Ba‸sh(git:*)'), 'Bash', 'Shell commands'],
      [inHeader('hooks:\n  Pre‸ToolUse:'), 'PreToolUse', 'Before a tool runs'],
      [inHeader('arguments: [a, ‸b]'), 'b', 'The second argument'],
      [inBody('😀 !$rev‸iew'), 'review', 'help with review'],
      [inBody('The `rev‸iew` skill'), 'review', `${ROOT}/review/SKILL.md`],
      [inBody('$e‸nv'), '$env', 'Honoured by skillwright and Claude Code.'],
      [inBody('${MEVEDEL_EF‸FORT}'), '${MEVEDEL_EFFORT}', 'skillwright alone'],
      [
        inBody('[x](<références/the guide.md#sec‸ond-part>)'),
        'références/the guide.md#second-part',
        '## Second part\n\nDetails.',
      ],
      [inBody('`!$rev‸iew`'), '!$review', 'it stands in code'],
      [inBody('‸!`date`'), '!`date`', 'Runs before the model'],
    ];
    for (const [text, word, says] of cases) {
      await user.type(NOTES, crlf(text));
      const { range, contents } = await user.ask('hover');
      expect([user.textAt(range), contents.value], text).toEqual([word, expect.stringContaining(says)]);
      expect(contents.kind).toBe(profile === 'eglot' ? 'plaintext' : 'markdown');
    }
  });
});

describe('what is offered', () => {
  const open = shareEditor('vscode');
  const labels = async (user: User) => (await itemsOf(user)).map(({ label }) => label);

  test.each([
    inBody('It costs $5‸'),
    inBody('and/‸'),
    inBody('Note:‸'),
    inBody('https://example.com/‸'),
    inBody('[x](https://‸)'),
    inBody('# ‸'),
    inBody('An aside (‸'),
    inBody('\\$‸'),
    inBody('`!$‸`'),
    inBody('```sh\ncd /‸\n```'),
    inHeader('description: Use Ba‸'),
    inHeader('allowed-tools: Bash(gi‸'),
    inHeader('metadata:\n  ‸'),
  ])('nothing in %j', async (text) => {
    expect(await labels(await open({ ...TREE, [NOTES]: text }))).toEqual([]);
  });

  test('files, without hidden ones and the file itself', async () => {
    const user = await open({ ...TREE, [NOTES]: inBody('[x](‸') });
    expect(await labels(user)).toEqual([
      'références/',
      'scripts/',
      'références/the guide.md',
      'scripts/run.py',
    ]);
  });

  test('no key that the header has already', async () => {
    expect(await labels(await open({ [NOTES]: inHeader('‸') }))).not.toContain('name');
  });

  test('namesakes by the spelling that means each', async () => {
    const user = await open({
      [NOTES]: inBody('!$‸'),
      ...skillsIn('.claude/skills', { style: 'One.' }),
      ...skillsIn('.codex/skills', { style: 'Two.' }),
    });
    expect(await labels(user)).toEqual(['claude:style', 'codex:style']);
  });

  test("a plugin's skills after its prefix, with no sigil", async () => {
    const user = await open({
      'kit/.claude-plugin/plugin.json': '{"name": "kit"}',
      ...skillsIn('kit/skills', { plan: 'Then use kit:‸', ship: '', test: '' }),
    });
    expect(await labels(user)).toEqual(['kit:ship', 'kit:test']);
    expect(await choose(user, 'kit:ship', 'kit/skills/plan/SKILL.md')).toBe('Then use kit:ship');
  });

  test('a match inside a name is filtered from there, as some editors match only at the start', async () => {
    const user = await open({ ...TREE, [NOTES]: inBody('!$sty‸') });
    expect(await itemsOf(user)).toMatchObject([{ label: 'house-style', filterText: 'style' }]);
  });

  test('skills alone in AGENTS.md', async () => {
    expect(await labels(await open({ ...TREE, 'AGENTS.md': 'Use $‸' }))).toEqual([
      'house-style',
      'notes',
      'review',
    ]);
  });

  test("a skill's text stays text in a hover", async () => {
    const user = await open({
      [fileOf('odd')]: '---\nname: odd\ndescription: "[run](command:x) <img src=y>"\n---\n',
      [NOTES]: inBody('!$‸odd'),
    });
    expect((await user.ask('hover')).contents.value).toContain('\\[run]\\(command:x) \\<img src=y>');
  });
});
