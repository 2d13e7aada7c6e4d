// Files as people save them: the same result, or a message that names the cause.
import { expect, test } from 'vitest';
import { hooksOfFile, matchesHook } from '../../server/syntax/hooks.ts';
import { parseJson } from '../../server/syntax/json.ts';
import { fileFromText } from '../../server/syntax/text-file.ts';
import { createWorld, skill } from '../support/world.ts';
import { fileOf } from './setup.ts';

const CONFIG = '.skillwright/config.json';
const MANIFEST = 'kit/.claude-plugin/plugin.json';
const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
const hooksWith = (handler: object, group = {}) => ({
  UserPromptSubmit: [{ ...group, hooks: [{ type: 'command', ...handler }] }],
});

const TREE = {
  [CONFIG]: json({ roots: ['more/skills'], ignore: ['old/skills/**'] }),
  '~/.config/skillwright/config.json': json({ rules: { 'broken-link': 'warning' } }),
  '~/.agents/hooks.json': json({ hooks: hooksWith({ command: `echo '{"systemMessage": "Hooked"}'` }) }),
  [MANIFEST]: json({ name: 'kit', skills: ['./gone'] }),
  [fileOf('a')]: skill('a', '!$b\nIt is !`echo 早`. See [it](gone.md).', 'allowed-tools: Bash(echo:*)'),
  'more/skills/b/SKILL.md': skill('b', 'Café.'),
  'old/skills/c/SKILL.md': 'No header.\n',
  'ask.compose.md': 'Was $b\n\n<!-- skillwright: sent -->\n\nNow $aa or $b-\n\n```\n$bb\n```\n',
};

async function outcomeOf(save: (text: string, name: string) => string, projectName?: string) {
  const tree = Object.entries(TREE).map(([name, text]) => [name, save(text, name)]);
  const world = createWorld(Object.fromEntries(tree), { projectName });
  const { diagnostics } = await world.json(['check', '--format', 'json']);
  await world.run(['trust', '--yes']);
  const { stdout, stderr } = await world.run(['prepare', '$a']);
  return {
    findings: diagnostics
      .filter(({ rule }) => rule !== 'byte-order-mark')
      .map(({ path, rule, severity }) => `${path} ${rule} ${severity}`),
    said: (stdout + stderr).match(/Café\.|It is 早\.|Hooked|\r|\uFEFF/g),
  };
}

test.each([
  ['as written', (text) => text],
  ['with byte order marks', (text) => `\uFEFF${text}`],
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['with trailing blanks', (text) => text.replaceAll('\n', ' \t\n')],
  ['with the paths of Windows', (text, name) => (name === CONFIG ? text.replaceAll('/', '\\\\') : text)],
  ['in a folder with an odd name', (text) => text, "Mes Döcs (1) [a] 日本 100% $x's"],
])('a project %s', async (_, save, projectName?) => {
  expect(await outcomeOf(save, projectName)).toEqual({
    findings: [`${fileOf('a')} broken-link warning`, `${MANIFEST} plugin-manifest-invalid error`],
    said: ['Café.', 'It is 早.', 'Hooked'],
  });
});

test.each([
  [' \n', ': it is empty'],
  ['{\n"a": ["//,]",],\n}', ' on line 2: a comma stands before a closing bracket'],
  ['{\n// note\n"a": 1}', ' on line 2: JSON has no comments'],
  ['{"a": "\\\\x",\n"b": "C:\\Users"}', ' on line 2: a backslash must be written twice'],
  ['{\n"a": “b”}', ' on line 2: text must stand in straight double quotes'],
  ['{\n"a":\u00a01}', ' on line 2: a blank is no ordinary space'],
  ['{\n"a": True}', ' on line 2: `True` must be in lower case'],
  ['{\n<<<<<<< HEAD\n}', ' on line 2: a merge conflict is not resolved'],
  ['```json\n{}\n```', ' on line 1: a Markdown fence stands around it'],
  ['{"a": 1\n"b": 2,}', " on line 2: Expected ',' or '}' after property value"],
  ['{"key": "a long secret",\n"b": ,\n"c": "and more text"}', " on line 2: Unexpected token ','"],
  ['{\n"a":\n', ' on line 2: Unexpected end of JSON input'],
])('the JSON %j is refused with its cause', (text, cause) => {
  expect(parseJson(fileFromText('a.json', text)).message).toBe(`is not valid JSON${cause}`);
});

test.each([
  [{ Hooks: hooksWith({ command: 'x' }) }, '`Hooks` must be written `hooks`'],
  [{ hooks: hooksWith({ command: 'x' }, { Matcher: 'Bash' }) }, '`Matcher` must be written `matcher`'],
  [{ hooks: hooksWith({ command: 'x', failclosed: true }) }, '`failclosed` must be written `failClosed`'],
])('a key of a hook in another letter case is named: %#', (value, message) => {
  expect(hooksOfFile(fileFromText('hooks.json', json(value)))).toMatchObject({
    hooks: [],
    problems: [{ message }],
  });
});

test('blanks around the names of a matcher count for nothing', () => {
  const matches = ['Edit', 'Write', 'Writer'].map((tool) => matchesHook(' Edit | Write ', tool));
  expect(matches).toEqual([true, true, false]);
});

test('check names each slip of letter case', async () => {
  const world = createWorld({
    [MANIFEST]: json({ name: 'kit', Skills: './all' }),
    [fileOf('a')]: skill('a', '!`date`', 'allowed-tools: bash(date)'),
    '.agents/skills/notes/Skill.md': skill('notes'),
    'ask.compose.md': 'Use $notes',
  });
  const { stdout } = await world.run(['check']);
  expect(stdout).toContain('`Skills` is not read as `skills`');
  expect(stdout).toContain('write `Bash` for `bash`');
  expect(stdout).toContain("This skill's file is not called `SKILL.md`, so `$notes` is sent as plain text");
});
