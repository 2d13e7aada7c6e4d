// Real bash judges whether a value stayed text.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { prepareCall } from '../../server/app/commands/prepare.ts';
import { splitArguments } from '../../server/syntax/arguments.ts';
import { skill, skillsIn } from '../support/world.ts';
import { allowing, fenced, HOME_SKILL, open, running } from './setup.ts';

const HINT = 'argument-hint: "[x]"';
const CHARACTERS = [...`'"\\$\`;&|<>(){}[]*?!#~=,- \t\n\rxé😀`];
const ATTACKS = ['$(touch ran)', '`touch ran`', '; touch ran;', '\ntouch ran\n', 'a[$(touch ran)]', "'\\''"];
const WORDS = ['$HOME', '${IFS}', '-v', 'EOF', 'touch', 'ran', '7', '\uFDD00\uFDD1'];
const MARKERS = ['!$b', '$b', '```', '```!\n', '!`touch ran`', '$0'];
const FRAGMENTS = [...CHARACTERS, ...ATTACKS, ...WORDS, ...MARKERS];
const hostile = fc
  .array(fc.constantFrom(...FRAGMENTS), { minLength: 1, maxLength: 7 })
  .map((parts) => parts.join('').trim());
const quoted = (value: string) => `"${value.replace(/["\\]/g, '\\$&')}"`;
const show = "printf '<%s>'";

describe('a value arrives whole', () => {
  const PLACES: [string, (value: string) => string][] = [
    [`${show} $0`, (value) => `<${value}>`],
    [`${show} 'a$0'b`, (value) => `<a${value}b>`],
    [`${show} "a$0 b"`, (value) => `<a${value} b>`],
    [`v=1; ${show} "$v$0" $v$0`, (value) => `<1${value}><1${value}>`],
    [`${show} "$(${show} "$0" '$0' $0)"`, (value) => `<<${value}><${value}><${value}>>`],
    [`v=$0; ${show} "$v"`, (value) => `<${value}>`],
    [`${show} {a,$0}.`, (value) => `<a.><${value}.>`],
    [`for v in $0; do ${show} "$v"; done`, (value) => `<${value}>`],
    [`case $0 in $0) ${show} same;; esac`, () => '<same>'],
    [`[[ $0 == "$0" ]] && [ "$0" = $0 ] && ${show} same`, () => '<same>'],
    [`${show} a # $0`, () => '<a>'],
    [`bash -c '${show.replaceAll("'", '"')} "$@"' _ $0`, (value) => `<${value}>`],
  ];

  test('in every place that can be quoted', async () => {
    const body = PLACES.map(([command]) => command).join('\n');
    const { call, world } = await open(running(body, HINT));
    const property = fc.asyncProperty(hostile, async (value) => {
      expect(await call(quoted(value))).toBe(PLACES.map(([, output]) => output(value)).join(''));
      expect(world.exists('ran')).toBe(false);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('as one word for each token, and under a pattern whatever it holds', async () => {
    const body = `!\`${show} - $ARGUMENTS\` !\`${show} "$ARGUMENTS"\``;
    const { call } = await open({ [HOME_SKILL]: skill('a', body, allowing('Bash(printf *)')) });
    const property = fc.asyncProperty(hostile, async (raw) => {
      const words = splitArguments(raw).map((word) => `<${word}>`);
      expect(await call(raw)).toBe(`<->${words.join('')} <${raw}>`);
    });
    await fc.assert(property, { seed: 2, numRuns: 50 });
  });
});

const UNQUOTABLE = [
  'echo $(( $0 ))',
  '(( $0 ))',
  'echo $[$0]',
  'for ((i = $0; i < 0; i++)); do :; done',
  'n=$0; m=$n; echo $((m + 1))',
  'for n in $0; do let n+1; done',
  'declare -i n; n=$0',
  'declare -i n=$0',
  'export $0',
  'a[$0]=1',
  'a=([$0]=1)',
  'echo ${a[$0]}',
  'echo "${HOME:$0}"',
  'echo "${x:-$0}"',
  'n=$0; echo ${!n}',
  '[[ $0 -eq 1 ]]',
  '[[ -v $0 ]]',
  'test -v $0',
  '[ $0 $0 ]',
  'printf -v $0 x',
  'read $0 <<< x',
  'echo >&$0',
  'echo `echo $0`',
  "echo $'$0'",
  'cat <<EOF\n$0\nEOF',
  "cat <<'EOF'\n$0\nEOF",
  'eval "echo $0"',
  'c="echo $0"; eval "echo $c"',
  "trap 'echo $0' EXIT",
  "sh -c 'echo $0'",
  'env A=1 bash -o pipefail -ec "echo $0"',
  'bash <<< "echo $0"',
  `node -e "console.log('$0')"`,
  `awk 'BEGIN { print "$0" }'`,
];

test.each(UNQUOTABLE)('only a plain word is accepted in %j', async (command) => {
  const { call } = await open(running(`${command}\ntrue`, HINT));
  expect(await call(quoted('a[$(touch ran)]'))).toMatch(/^injection-denied: .*letters, digits and/s);
  expect(await call('1')).not.toMatch(/^injection-/);
});

test('no value runs a command from a place that cannot be quoted', async () => {
  const names = UNQUOTABLE.map((_, index) => `s${index}`);
  const files = names.map((name, index) => [
    `~/.agents/skills/${name}/SKILL.md`,
    skill(name, fenced(UNQUOTABLE[index]!), allowing('Bash'), HINT),
  ]);
  const { call, world } = await open(Object.fromEntries(files));
  const property = fc.asyncProperty(fc.constantFrom(...names), hostile, async (name, raw) => {
    await call(raw === 'ran' ? '' : raw, name);
    expect(world.exists('ran')).toBe(false);
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
});

test.each([
  '$0',
  './$0.sh',
  '"$0" x',
  'true && x=1 $0',
  '$(echo $0)',
  'c=$0; $c',
  'env -u X A=1 $0',
  'timeout -s KILL 5 $0',
  'echo x | xargs -n 1 $0',
  'find . -exec $0 {} +',
  'find . -exec $0 {} + -exec true {} +',
  'eval $0',
  'bash -c "cd .; $0"',
  'bash $0',
  'bash < $0',
  'bash <<EOF\n$0\nEOF',
  'echo $0 | sh',
  'source $0',
  'python3 -m $0',
  'PATH=$0 ls',
  'echo $$0',
  "echo '$0",
])('no value is accepted in %j', async (command) => {
  expect(await (await open(running(command, HINT))).call('true')).toMatch(/^injection-denied/);
});

test.each([
  ['x=$ARGUMENTS true', 'a touch ran', ''],
  ['env x=$ARGUMENTS true', 'a touch ran', ''],
  [`${show} a $1 b`, 'x', '<a><b>'],
  [`${show} a $1 b`, 'x ""', '<a><><b>'],
  [`${show} $1#; echo b`, 'x', '<#>b'],
  [`${show} a$1 -$ARGUMENTS`, '', '<a><->'],
  [`${show} $0>&1`, '2', '<2>'],
  ['command -v $0', 'cd', 'cd'],
  ['[ -z $ARGUMENTS ]', 'x -o -v a[$(touch${IFS}ran)]', expect.stringMatching(/^injection-denied/)],
  ['cat <<EOF\n$0\ntouch ran\nEOF', 'EOF', expect.stringMatching(/would change which commands/)],
  ['find . $ARGUMENTS', '-exec touch ran ;', expect.stringMatching(/would change which commands/)],
  ['echo $0', 'a\0b', expect.stringMatching(/NUL/)],
])('%j with %j', async (command, given, expected) => {
  const { call, world } = await open(running(command, HINT));
  expect(await call(given)).toEqual(expected);
  expect(world.exists('ran')).toBe(false);
});

test('no argument changes which skills attach or which injections run', async () => {
  const { context, world } = await open({
    [HOME_SKILL]: skill(
      'a',
      '$0 `!$b` $ARGUMENTS\n\n!$c -- $ARGUMENTS\n\n$1 !`echo one >> log`',
      allowing('Bash'),
      HINT,
    ),
    ...skillsIn('~/.agents/skills', { b: 'B', c: '$ARGUMENTS !$d', d: 'D' }),
  });
  const property = fc.asyncProperty(hostile, async (raw) => {
    world.write({ log: '' });
    const result = await prepareCall(context, { name: 'a', arguments: raw, origin: 'model' });
    expect(result.ok && result.contributions.map(({ name }) => name)).toEqual(['d', 'c', 'a']);
    expect([world.read('log'), world.exists('ran')]).toEqual(['one\n', false]);
  });
  await fc.assert(property, { seed: 4, numRuns: 60 });
});
