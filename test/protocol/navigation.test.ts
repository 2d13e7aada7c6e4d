import { describe, expect, test } from 'vitest';
import type { DocumentLink, DocumentSymbol, Range } from 'vscode-languageserver';
import { PROFILES } from '../support/editor.ts';
import { shareEditor, type User } from '../support/shared-editor.ts';
import { crlf, fileOf, onName, ROOT } from '../support/skill-files.ts';
import { skill, skillsIn } from '../support/world.ts';

const STYLE = fileOf('house-style');
const NOTES = fileOf('notes');
const GUIDE = `${ROOT}/notes/références/the guide.md`;
const GUIDE_LINK = 'références/the%20guide.md';

const usages = async (user: User, includeDeclaration = false) =>
  (await user.ask('references', { context: { includeDeclaration } }))?.map(user.describe).sort();

describe.each(PROFILES)('in %s', (profile) => {
  const open = shareEditor(profile);

  test('references come from attachments, prose, links, composers and guides, none of them open', async () => {
    const body = [
      '😀 !$house-style',
      'Use $house-style or /house-style.',
      'Follow the `house-style` skill.',
      'See [it](../house-style/SKILL.md).',
      'Not $house-style-two, nor src/house-style.',
      '```\n!$house-style $house-style\n```',
    ];
    const user = await open({
      [STYLE]: onName(skill('house-style')),
      [NOTES]: crlf(skill('notes', body.join('\n'))),
      [GUIDE]: 'Then $house-style.',
      'AGENTS.md': 'Always use the `house-style` skill.',
      'docs/CLAUDE.md': 'Run /house-style first.',
      'README.md': `[Style](${ROOT}/house-style/) costs $house-style.`,
      'a.compose.md': '$house-style please, not "$house-style"',
    });
    const found = [
      `${GUIDE}:1 house-style`,
      `${NOTES}:6 house-style`,
      `${NOTES}:7 house-style`,
      `${NOTES}:7 house-style`,
      `${NOTES}:8 house-style`,
      `${NOTES}:9 ../house-style/SKILL.md`,
      'AGENTS.md:1 house-style',
      `README.md:1 ${ROOT}/house-style/`,
      'a.compose.md:1 house-style',
      'docs/CLAUDE.md:1 house-style',
    ];
    expect(await usages(user)).toEqual(found.toSorted());
    await user.type('AGENTS.md', 'Always use the `hou‸se-style` skill.');
    expect(await usages(user, true)).toEqual([...found, `${STYLE}:2 house-style`].sort());
  });

  test.each([
    ['😀 !$hou‸se-style', `${STYLE}:2 house-style`],
    ['‸!$house-style', `${STYLE}:2 house-style`],
    ['Use /house-style‸.', `${STYLE}:2 house-style`],
    ['[x](../house-‸style)', `${STYLE}:2 house-style`],
    [`😀 [x](${GUIDE_LINK}#sec‸ond-part)`, `${GUIDE}:3 ## Second part`],
    ['Run `scripts/r‸un.py`.', `${ROOT}/notes/scripts/run.py:1 `],
    ['[x](#end‸)\n\n# End', `${NOTES}:9 # End`],
    ['To $e‸nv.', `${NOTES}:4 env`],
  ])('the definition of %j', async (body, place) => {
    const user = await open({
      [STYLE]: skill('house-style'),
      [NOTES]: crlf(skill('notes', body, 'arguments: [env]')),
      [GUIDE]: '# Guide\n\n## Second part\n',
      [`${ROOT}/notes/scripts/run.py`]: '',
    });
    expect((await user.ask('definition')).map(user.describe)).toEqual([place]);
  });

  test('the call hierarchy follows attachments both ways', async () => {
    const user = await open(skillsIn(ROOT, { top: '😀 !$mid and !$mid', prose: 'Use $mid.', leaf: '' }));
    await user.type(fileOf('mid'), skill('mid', '‸Do !$leaf !$gone'));
    const [item] = await user.ask('prepareCallHierarchy');
    expect(item.name).toBe('mid');
    const incoming = await user.request('callHierarchy/incomingCalls', { item });
    expect(incoming).toMatchObject([{ from: { name: 'top' } }]);
    const names = incoming[0].fromRanges.map((range: Range) => user.textAt(range, incoming[0].from.uri));
    expect(names).toEqual(['mid', 'mid']);
    const outgoing = await user.request('callHierarchy/outgoingCalls', { item });
    expect(outgoing).toMatchObject([
      { to: { name: 'leaf' }, fromRanges: [{ start: { line: 5, character: 5 } }] },
    ]);
  });

  test('symbols and folds give the structure of a skill', async () => {
    const body = '‸# Steps\n\n!$a\n\n## Check 😀\n\n```!\ngit status\n```\n\n#\n\n<!--\nnote\n-->';
    const user = await open({ [NOTES]: crlf(skill('notes', body, 'arguments: env')) });
    const symbols = await user.ask('documentSymbol');
    const flat = ({ name, children = [] }: DocumentSymbol, container = ''): string[] => [
      `${container}>${name}`,
      ...children.flatMap((child) => flat(child, name)),
    ];
    // Helix does not say that it takes a tree.
    expect(symbols).toHaveLength(profile === 'helix' ? 10 : 1);
    expect(
      symbols.flatMap((each: DocumentSymbol & { containerName?: string }) => flat(each, each.containerName)),
    ).toEqual([
      '>notes',
      'notes>name',
      'notes>description',
      'notes>arguments',
      'arguments>env',
      'notes>Steps',
      'Steps>!$a',
      'Steps>Check 😀',
      'Check 😀>!git status',
      'notes>(untitled)',
    ]);
    expect((await user.ask('foldingRange')).map(Object.values)).toEqual([
      [0, 4],
      [6, 14],
      [10, 14],
      [12, 14],
      [16, 20],
      [18, 20, 'comment'],
    ]);
  });

  test('workspace symbols find skills in and outside roots by a few letters', async () => {
    const user = await open({
      ...skillsIn(ROOT, { 'house-style': '', notes: '' }),
      ...skillsIn('skills', { style: '', 'set-type-rule': '' }),
    });
    const found = await user.request('workspace/symbol', { query: 'Style' });
    expect(found.map((each: { location: never }) => user.describe(each.location))).toEqual([
      'skills/style/SKILL.md:2 style',
      `${STYLE}:2 house-style`,
      'skills/set-type-rule/SKILL.md:2 set-type-rule',
    ]);
  });

  test('links lead to skills, files and headings, and only to those that exist', async () => {
    const body = `‸😀 !$house-style !$gone [x](${GUIDE_LINK}#two) [y](gone.md) \`\${CLAUDE_SKILL_DIR}/a.py\``;
    const user = await open({
      [STYLE]: skill('house-style'),
      [NOTES]: skill('notes', body),
      [GUIDE]: '# One\n# Two',
      [`${ROOT}/notes/a.py`]: '',
    });
    const links: DocumentLink[] = await user.ask('documentLink');
    expect(
      links.map(({ range, target }) => [user.textAt(range), user.nameOf(target!) + new URL(target!).hash]),
    ).toEqual([
      ['house-style', STYLE],
      [`${GUIDE_LINK}#two`, `${GUIDE}#L2`],
      ['a.py', `${ROOT}/notes/a.py`],
    ]);
  });

  test('highlights mark one skill or one argument in the file', async () => {
    const text = skill('notes', '!$a, the `a` skill, !$b. $env 😀 $env', 'arguments: [env]');
    const user = await open({ ...skillsIn(ROOT, { a: '', b: '' }), [NOTES]: text.replace('!$a', '!$‸a') });
    const marked = async () =>
      (await user.ask('documentHighlight')).map(
        ({ range, kind }: { range: Range; kind: number }) => `${user.textAt(range)} ${kind}`,
      );
    expect(await marked()).toEqual(['a 2', 'a 2']);
    await user.type(NOTES, text.replace('$env', '$‸env'));
    expect(await marked()).toEqual(['env 3', 'env 2', 'env 2']);
  });

  test('semantic tokens tell live markers from inert ones', async () => {
    const body =
      '‸😀 !$a `!$a` \\!$a costs $5.00\n!$a -- $ARGUMENTS\n!`ls ${CLAUDE_SKILL_DIR}` /a\n\n```!\none\ntwo\n```';
    const user = await open({ [fileOf('a')]: skill('a'), [NOTES]: crlf(skill('notes', body)) });
    const { data } = await user.ask('semanticTokens/full');
    const { legend } = user.initialized['capabilities']['semanticTokensProvider'];
    const tokens: string[] = [];
    for (let at = 0, line = 0, character = 0; at < data.length; at += 5) {
      character = data[at] > 0 ? data[at + 1] : character + data[at + 1];
      line += data[at];
      const text = user.textAt({
        start: { line, character },
        end: { line, character: character + data[at + 2] },
      });
      tokens.push(`${text}=${legend['tokenTypes'][data[at + 3]]}`);
    }
    expect(tokens).toEqual(
      [
        ['notes=class'],
        ['!$=keyword', 'a=class', '!$a=comment', '!$a=comment'],
        ['!$=keyword', 'a=class', '--=keyword', '$ARGUMENTS=parameter'],
        ['!`=keyword', 'ls =function', '${CLAUDE_SKILL_DIR}=variable', '`=keyword', 'a=class'],
        ['```!=keyword', 'one=function', 'two=function', '```=keyword'],
      ].flat(),
    );
  });
});

describe('what counts as a reference', () => {
  const open = shareEditor('vscode');

  test('an argument, a shell variable in an injection and a namesake do not', async () => {
    const user = await open({
      [fileOf('env')]: onName(skill('env')),
      [fileOf('a')]: skill('a', 'To $env.', 'arguments: [env]'),
      [fileOf('b')]: skill('b', '!`echo $env`'),
      ...skillsIn('.claude/skills', { env: 'Another.', c: '!$env' }),
    });
    expect(await usages(user)).toEqual([]);
  });

  test("a skill's subject does not: its own name as a package or a handle", async () => {
    const user = await open({
      [fileOf('react-router')]: onName(
        skill('react-router', 'Install `react-router`, and ask @react-router.'),
      ),
      [fileOf('a')]: skill('a', 'See `react-router`.'),
    });
    expect(await usages(user)).toEqual([`${fileOf('a')}:6 react-router`]);
  });

  test("a description, Codex's sidecar and a root that Git ignores do", async () => {
    const user = await open({
      [STYLE]: onName(skill('house-style')),
      [NOTES]: '---\nname: notes\ndescription: Use after the `house-style` skill.\n---\n',
      [`${ROOT}/house-style/agents/openai.yaml`]: 'interface:\n  default_prompt: "Use $house-style here."\n',
      '.gitignore': '.claude\n',
      '.claude/skills/mine/SKILL.md': skill('mine', '!$house-style'),
    });
    expect(await usages(user)).toEqual([
      `${ROOT}/house-style/agents/openai.yaml:2 house-style`,
      `${NOTES}:3 house-style`,
      '.claude/skills/mine/SKILL.md:6 house-style',
    ]);
  });

  test('a bundled file has the links to it as its references', async () => {
    const user = await open({
      [NOTES]: skill('notes', `[a](${GUIDE_LINK}#x) [b](other.md)`),
      [GUIDE]: 'Te‸xt',
    });
    expect(await usages(user)).toEqual([`${NOTES}:6 ${GUIDE_LINK}`]);
  });
});
