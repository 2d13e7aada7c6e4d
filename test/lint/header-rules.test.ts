import { expect, test } from 'vitest';
import { applyEdits } from '../../server/syntax/span.ts';
import { lint } from '../support/workspace.ts';
import { skill } from '../support/world.ts';

const header = (...lines) => `---\n${lines.join('\n')}\n---\n\nDo it.\n`;
const described = (value) => header('name: demo', `description: ${value}`);
const withFields = (...lines) => skill('demo', 'Do it.', ...lines);
const lintOne = (text, root = 'skills') => lint({ [`${root}/demo/SKILL.md`]: text });

test.each([
  ['yaml-syntax', 'fix', described('Use when: asked'), described('"Use when: asked"')],
  ['yaml-syntax', 'fix', described('Use when: asked\n  or told'), described('"Use when: asked\n  or told"')],
  ['yaml-syntax', 'fix', described("'The user's notes'"), described('"The user\'s notes"')],
  ['yaml-syntax', 'fix', withFields('paths:', '  - **/*.ts'), withFields('paths:', '  - "**/*.ts"')],
  ['yaml-syntax', 'offer', withFields('paths: [*.ts, src]'), withFields('paths: ["*.ts", "src"]')],
  ['yaml-syntax', 'offer', withFields('  license: MIT'), withFields('license: MIT')],
  ['yaml-comment-truncation', 'fix', described('Fixes issue #12.'), described('"Fixes issue #12."')],
  [
    'yaml-comment-truncation',
    'fix',
    described('Posts to\n  #news daily.'),
    described('"Posts to\n  #news daily."'),
  ],
  ['yaml-comment-truncation', 'offer', described('Adds # marks.'), described('"Adds # marks."')],
  ['yaml-duplicate-key', 'fix', withFields('license: MIT', 'license: MIT'), withFields('license: MIT')],
  ['frontmatter-missing', 'fix', `\n\n${withFields()}`, withFields()],
  [
    'frontmatter-missing',
    'offer',
    `# Demo\n${withFields()}`,
    withFields().replace('\n---\n', '\n---\n# Demo\n'),
  ],
  ['frontmatter-missing', 'offer', `\`\`\`skill\n${withFields()}\`\`\`\n`, withFields()],
  [
    'frontmatter-missing',
    'offer',
    described('Sorts bills.\n\n# Demo\n\nRead them all.\n'),
    described('Sorts bills.\n---\n\n# Demo\n\nRead them all.\n'),
  ],
  ['name-missing', 'fix', header('description: Sorts bills.'), described('Sorts bills.')],
  ['name-missing', 'fix', header('name:', 'description: Sorts bills.'), described('Sorts bills.')],
  ['name-format', 'offer', header('name: My Demo', 'description: Sorts bills.'), described('Sorts bills.')],
  ['field-type', 'fix', withFields('user-invocable: "no"'), withFields('user-invocable: false')],
  ['misspelled-key', 'offer', header('name: demo', 'desciption: Sorts bills.'), described('Sorts bills.')],
  [
    'misplaced-key',
    'offer',
    withFields('metadata:', '  a: b', '  argument-hint: x'),
    withFields('argument-hint: x', 'metadata:', '  a: b'),
  ],
  [
    'tool-name-typo',
    'offer',
    withFields('allowed-tools: Raed, Grep'),
    withFields('allowed-tools: Read, Grep'),
  ],
  [
    'invalid-field-value',
    'offer',
    withFields('context: forked', 'agent: a'),
    withFields('context: fork', 'agent: a'),
  ],
])('%s is the one finding, and its %s mends it: %j', async (rule, kind, broken, mended) => {
  for (const lineEnd of ['\n', '\r\n']) {
    const text = broken.replaceAll('\n', lineEnd);
    const found = await lintOne(text);
    expect(found.map((each) => `${each.rule} ${each.fix ? 'fix' : 'offer'}`)).toEqual([`${rule} ${kind}`]);
    const { edits } = found[0].fix ?? found[0].offers[0].changes[0];
    expect(applyEdits(text, edits)).toBe(mended.replaceAll('\n', lineEnd));
  }
});

test.each([
  described('Writes C# code.'),
  described('Sorts bills. # keep this short'),
  described('按到期日排列发票'),
  described('Todo lists, kept in order.'),
  withFields('version: 1.2 # bump on release', 'agents: [a]', 'description_zh: 说明', 'allowed-roles: a'),
  withFields('allowed-tools: bash Ask TaskList mcp__x__y', 'model: anything', 'effort: 3'),
  withFields('compatibility: [a, b]', 'metadata:', '  model: x', '  version: 1.0'),
])('leaves alone %j', async (text) => {
  expect(await lintOne(text)).toEqual([]);
});

test.each([
  header('description: Sorts bills.'),
  withFields('argument-hint: [file]'),
  header('name: My Demo', 'description: Sorts bills.'),
])("judges a skill in Claude Code's folder for it alone: %j", async (text) => {
  expect(await lintOne(text, '.claude/skills')).toEqual([]);
  expect(await lintOne(text, '.agents/skills')).toHaveLength(1);
});

test.each([
  ['../../shared/demo/SKILL.md', 'symbolic link'],
  ['---\\nname: demo\\n---\\n', 'line breaks'],
  ['--- name: demo description: Sorts bills. ---', 'one line'],
  ['+++\nname = "demo"\n+++\n', 'TOML'],
])('says why %j has no header', async (text, cause) => {
  expect((await lintOne(text)).map(({ message }) => message)).toEqual([expect.stringContaining(cause)]);
});

test('finds skills in a folder that is nearly a root, unless a manifest or the settings name it', async () => {
  const found = await lint({
    '.claude/skill/one/SKILL.md': skill('one'),
    '.agents/skill/two/SKILL.md': skill('two'),
    '.skillwright/config.json': '{"roots": [".agents/skill"]}',
    'a/.claude-plugin/plugin.json': '{"name": "a"}',
    'a/.claude-plugin/skills/three/SKILL.md': skill('three'),
    'b/.claude-plugin/plugin.json': '{"name": "b", "skills": "./.claude-plugin/skills"}',
    'b/.claude-plugin/skills/four/SKILL.md': skill('four'),
    '.cursor/skills/code-review/SKILL.md': skill('code-review'),
  });
  expect(found.map(({ where }) => where)).toEqual([
    '.claude/skill/one/SKILL.md:1 skill-not-discovered',
    'a/.claude-plugin/skills/three/SKILL.md:1 skill-not-discovered',
  ]);
});

test('finds a loose file and a linked one, and spares copies for other agents and templates', async () => {
  const found = await lint({
    '.claude/skills/loose.md': skill('loose'),
    '.claude/skills/README.md': skill('readme'),
    '.claude/skills/demo/SKILL.md': withFields(),
    '.agents/skills/demo/SKILL.md': { link: '../../../skills/demo/SKILL.md' },
    'skills/demo/SKILL.md': withFields(),
    'template/SKILL.md': header('name: Your Name', 'description: TODO'),
  });
  expect(found.map(({ where, hosts }) => `${where} ${hosts}`)).toEqual([
    '.claude/skills/loose.md:1 skill-not-discovered claude',
    'skills/demo/SKILL.md:1 skill-not-discovered codex',
  ]);
});

test('does not close a header at a rule inside one of its values', async () => {
  const [found] = await lintOne('---\nname: demo\ndescription: >\n  First.\n  ---\n  Second.\n\nBody.\n');
  expect([found.rule, found.fix]).toEqual(['frontmatter-missing', undefined]);
});

test('says what to write where a value of the wrong type cannot be mended', async () => {
  const found = await lintOne('---\nname: demo\ndescription:\n  - First\n  - Second\n---\n');
  expect(found).toMatchObject([{ rule: 'field-type', help: 'Write it as text.' }]);
});
