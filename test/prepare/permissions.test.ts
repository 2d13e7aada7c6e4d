import { expect, test } from 'vitest';
import { userPermissions } from '../../server/app/runtime.ts';
import { decide, type ToolUse } from '../../server/permissions/decide.ts';
import { parseToolRule } from '../../server/syntax/tool-rules.ts';
import { skill } from '../support/world.ts';
import { allowing, HOME_SKILL, open, running, settings } from './setup.ts';

async function verdict(use: ToolUse, grants: string[], deny: string[] = []) {
  const { context } = await open({
    ...settings({ deny }),
    '~/secrets/key': '',
    'src/out': { link: '../../home/secrets' },
    'src/broken': { link: '../../home/secrets/new' },
  });
  const permissions = {
    ...userPermissions(context.workspace),
    grants: grants.map((rule) => parseToolRule(rule)!),
  };
  return decide(use, permissions).verdict;
}

test.each([
  ['git log *', 'git log', 'ask'],
  ['git log:*', 'git log', 'allow'],
  ['git log:*', 'git logs', 'ask'],
  ['ls -[a-l]?', 'ls -lh', 'allow'],
  ['echo a b', 'echo a \\\nb # why', 'allow'],
  ['echo *', 'echo \\$a \'$b\' "c;"; echo d | echo e', 'allow'],
  [`${'*a'.repeat(40)}b`, 'a'.repeat(500), 'ask'],
  ...['echo $a', 'echo "$a"', 'echo `a`', 'echo *', 'echo {}', 'echo a &', 'echo a |& cat', 'A=1 echo a']
    .concat(['echo a > b', '(echo a)', '! echo a', 'time echo a', 'if a; then b; fi', "echo 'a", 'echo a &&'])
    .concat(['echo a;'])
    .map((command) => ['*', command, 'ask']),
])('Bash(%s) on %j: %s', async (pattern, command, expected) => {
  expect(await verdict({ tool: 'Bash', command }, [`Bash(${pattern})`])).toBe(expected);
});

test.each([
  'rm x',
  'true && rm x > y',
  "'r'm   x",
  '/bin/rm x',
  'A=1 rm x',
  'echo "$(rm x)"',
  'if true; then rm x; fi',
  'cat <<E\n$(rm x)\nE',
  'sudo -u me nice rm x',
  'ls | xargs rm',
  'find . -exec rm {} +',
  'bash -c "eval rm x"',
  'echo "open',
])('a deny rule beats bare Bash in %j', async (command) => {
  expect(await verdict({ tool: 'Bash', command }, ['Bash'], ['Bash(rm:*)'])).toBe('deny');
});

test.each([
  [{ tool: 'Bash', command: 'echo rm x > rm' }, ['Bash'], ['Bash(rm:*)'], 'allow'],
  [{ tool: 'Bash', command: 'ls' }, ['*', 'bash'], [], 'ask'],
  [{ tool: 'mcp__git__log' }, ['mcp__git__*'], [], 'allow'],
  [{ tool: 'mcp__git__log' }, ['mcp__git__log'], ['*'], 'deny'],
  [{ tool: 'Read', path: 'src/a.ts' }, ['Read(src/*)'], [], 'allow'],
  [{ tool: 'Read', path: 'src/b/a.ts' }, ['Read(src/*)'], [], 'ask'],
  [{ tool: 'Read', path: 'src/b/.a' }, ['Read(./src/**)'], [], 'allow'],
  [{ tool: 'Read', path: 'src/../../x' }, ['Read(**)'], [], 'ask'],
  [{ tool: 'Read', path: 'src/out/key' }, ['Read(src/**)'], [], 'ask'],
  [{ tool: 'Read', path: 'src/out/../x' }, ['Read(src/**)'], [], 'ask'],
  [{ tool: 'Write', path: 'src/broken' }, ['Write(src/**)'], [], 'ask'],
  [{ tool: 'Read', path: 'src/out/key' }, ['Read'], ['Read(~/secrets/)'], 'deny'],
  [{ tool: 'Read', path: 'src/.env' }, ['Read'], ['Read(.env)'], 'deny'],
  [{ tool: 'Read', path: 'src/out/key' }, ['Read'], ['Read(~/secrets)'], 'deny'],
  [{ tool: 'Read', path: 'src/private/a/b' }, ['Read'], ['Read(private)'], 'deny'],
  [{ tool: 'Read', path: 'src/out/key' }, ['Read'], ['Read(**/secrets/**)'], 'deny'],
  [{ tool: 'Read', path: 'src/b/a.ts' }, ['Read'], ['Read(src/*)'], 'allow'],
  [{ tool: 'Read', path: 'src/a.ts' }, ['Read(src)'], [], 'ask'],
  [{ tool: 'Write', path: 'src/.ENV' }, ['Write'], ['Write(.env)'], 'deny'],
  [{ tool: 'Read', path: 'cle\u0301s/a' }, ['Read'], ['Read(Cl\u00E9s/**)'], 'deny'],
  [{ tool: 'Read', path: 'SRC/a.ts' }, ['Read(src/*)'], [], 'ask'],
  [
    { tool: 'WebFetch', url: 'https://Docs.example.com:8/a' },
    ['WebFetch(domain:*.example.com)'],
    [],
    'allow',
  ],
  [{ tool: 'WebFetch', url: 'https://example.com@example.org/' }, ['WebFetch(example.com)'], [], 'ask'],
  [{ tool: 'Agent', name: 'reviewer' }, ['Agent(review*)'], [], 'allow'],
])('%j with grants %j and denials %j: %s', async (use, grants, deny, expected) => {
  expect(await verdict(use, grants, deny)).toBe(expected);
});

test('a deny rule sees the values, and holds as soon as it is saved', async () => {
  const { world, call } = await open(running('echo $ARGUMENTS > out'));
  expect(await call('push')).toBe('');
  world.write(settings({ deny: ['Bash(echo push:*)'] }));
  expect(await call('push now')).toMatch(/^injection-denied: .*deny rule Bash\(echo push:\*\)/);
});

test('a rule can limit an argument', async () => {
  const { call } = await open({ [HOME_SKILL]: skill('a', '!`echo $ARGUMENTS`', allowing('Bash(echo up)')) });
  expect([await call('up'), await call('down')]).toEqual([
    'up',
    expect.stringContaining('covers `echo down`'),
  ]);
});

test("the skill's folder may name the program, in the rule too, whatever it is called", async () => {
  const folder = "~/.agents/skills/it's [my] $dir/a";
  const { world, call } = await open({
    [`${folder}/SKILL.md`]: skill(
      'a',
      '!`${CLAUDE_SKILL_DIR}/say hi`',
      allowing('Bash(${MEVEDEL_SKILL_DIR}say *)'),
    ),
  });
  world.write({ [`${folder}/say`]: { link: '/bin/echo' } });
  expect(await call()).toBe('hi');
});
