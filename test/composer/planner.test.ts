import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addressOf } from '../../server/catalog/address.ts';
import { bindSubmission, planCall, planSubmission, type Submission } from '../../server/plan/planner.ts';
import { summarisePlan } from '../../server/plan/summary.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, skill, skillsIn, type Tree } from '../support/world.ts';

const ROOT = '.agents/skills';
const one = (name: string, body: string, ...fields: string[]) => ({
  [`${ROOT}/${name}/SKILL.md`]: skill(name, body, ...fields),
});

const SKILLS = {
  ...skillsIn(ROOT, { a: 'A', b: 'B', c: 'C', d: 'D', e: 'E', g: 'G', h: 'H', parent: 'See !$a' }),
  ...one('f', 'F', 'context: fork', 'model: big'),
  ...one('hidden', 'H', 'user-invocable: false'),
  ...one('smart', 'S', 'model: strong', 'effort: low', 'allowed-tools: Bash(git log:*) Read'),
  ...one('plain', 'P', 'model: inherit'),
  ...one('reader', 'R', 'ptc-primitives: [Read, Skill]'),
  ...one('shell', 'S', 'ptc-primitives: [Bash, Read]'),
};

async function planner(more: Tree = {}) {
  const snapshot = (await openWorkspace(createWorld({ ...SKILLS, ...more }))).snapshot();
  const summarise = (plan: ReturnType<typeof planSubmission>) => (plan.ok ? summarisePlan(plan) : plan);
  const plan = (given: string | Submission) =>
    summarise(planSubmission(snapshot, typeof given === 'string' ? { text: given } : given));
  const pin = (name: string) => `[$${name}](${addressOf(snapshot.catalog.byName(name)!.skill, name)})`;
  return { snapshot, plan, pin, summarise };
}

describe('stacks and mentions', () => {
  test.each([
    ['$a, $b', ['a'], ['b'], ', $b'],
    ['$a $f $b x', ['a'], ['f', 'b'], '$f $b x'],
    ['$f -- $a', ['f'], ['a'], '$a'],
    ['$a $b $c $d $e $g $h x', ['a', 'b', 'c', 'd', 'e', 'g'], ['h'], '$h x'],
    ['$a $hidden $b', ['a'], ['b'], '$hidden $b'],
    ['$a\r\n$b\r\none\r\ntwo\r\n', ['a', 'b'], [], 'one\ntwo'],
    ['\u00a0$a\u00a0x', ['a'], [], 'x'],
    ['-- $a', [], ['a'], ''],
    ["it's $a, isn't it", [], ['a'], ''],
    ['say `"` to $a and "then"', [], ['a'], ''],
    ['an \\" and $a and \\"', [], ['a'], ''],
    ['"open\n$a"', [], ['a'], ''],
    ['é$a 😀$b', [], ['b'], ''],
    ['    $a', ['a'], [], ''],
  ])('%j', async (text, commands, instructions, given) => {
    expect((await planner()).plan(text)).toMatchObject({ commands, instructions, arguments: given });
  });

  test('a command gets placeholders for the mentions in its arguments', async () => {
    expect((await planner()).plan('$b use $b, $parent and $hidden')).toMatchObject({
      unavailable: ['hidden'],
      contributions: [
        {
          name: 'b',
          arguments:
            'use [skill:b -- attached], [skill:parent -- attached] and [skill:hidden -- unavailable]',
        },
        { name: 'a', role: 'required', requiredBy: 'parent' },
        { name: 'parent', role: 'instruction' },
      ],
    });
  });

  test('any text is planned or refused, and words without a dollar sign invoke nothing', async () => {
    const { plan } = await planner();
    const parts = fc.constantFrom(
      '$',
      'a',
      'f',
      ' ',
      '\n',
      '"',
      "'",
      '`',
      '\\',
      '--',
      '[',
      '](skill:',
      ')',
      '.',
    );
    fc.assert(
      fc.property(fc.array(parts, { maxLength: 20 }), (pieces) => {
        expect(plan(pieces.join(''))).toHaveProperty('ok');
        expect(plan(pieces.join('').replaceAll('$', ''))).toMatchObject({ contributions: [] });
      }),
      { seed: 7, numRuns: 300 },
    );
  });
});

describe('pins and bindings', () => {
  test('a pin counts as its mention, whatever its label says', async () => {
    const { plan, pin } = await planner();
    const text = `${pin('a').replace('$a', '$b')} x ${pin('c')}`;
    expect(plan(text)).toMatchObject({ commands: ['a'], instructions: ['c'] });
  });

  test.each(['[$a](skill://a@12)', '[$a](skill://a@', '[$a](skill://local-agents/a)'])(
    '%s blocks',
    async (text) => {
      expect((await planner()).plan(text)).toMatchObject({ error: { code: 'malformed-pin' } });
    },
  );

  test('a source that is gone is unavailable, though its name is taken', async () => {
    const { plan } = await planner();
    const bindings = new Map([['a', 'file:/gone/SKILL.md']]);
    expect(plan({ text: '$a x', bindings })).toMatchObject({ commands: [], unavailable: ['a'] });
    expect(plan(`[$a](skill://a@${'0'.repeat(64)})`)).toMatchObject({ commands: [], unavailable: ['a'] });
    expect(plan({ text: 'use $a', bindings, isStrict: true })).toMatchObject({
      error: { code: 'not-invocable' },
    });
  });

  test('binding a submission keeps earlier bindings, and adds the other known names', async () => {
    const { snapshot } = await planner();
    const earlier = new Map([
      ['a', 'file:/old'],
      ['c', 'file:/unused'],
    ]);
    const { bindings } = bindSubmission(snapshot, { text: '$a $b $nope', bindings: earlier });
    expect([...bindings]).toEqual([
      ['a', 'file:/old'],
      ['b', snapshot.catalog.byName('b')!.skill.source],
    ]);
  });
});

describe('selections', () => {
  test('lead as commands, and leave the message literal', async () => {
    expect((await planner()).plan({ selected: ['a', 'a', 'f', 'b'], text: 'see $c' })).toMatchObject({
      commands: ['a'],
      instructions: ['f', 'b'],
      contributions: [{ arguments: 'see $c' }, {}, {}],
    });
  });

  test.each([
    ['hidden', 'not-invocable'],
    ['nope', 'unknown-skill'],
  ])('refuse %s', async (name, code) => {
    expect((await planner()).plan({ selected: [name], text: '' })).toMatchObject({ error: { code } });
  });
});

describe('policy', () => {
  const settings = (value: object) => ({ '~/.config/skillwright/config.json': JSON.stringify(value) });
  const tiers = { strong: { model: 'large', effort: 'high' }, quick: { model: 'small' } };

  test.each([
    [{}, 'strong', 'low'],
    [{ tiers }, 'large', 'low'],
    [{ tiers, workloads: { $smart: { tier: 'quick' } } }, 'small', 'low'],
    [{ tiers, workloads: { $smart: { effort: 'max' } } }, 'large', 'max'],
    [{ tiers, workloads: { $smart: { model: 'quick' } } }, 'quick', 'low'],
    [{ tiers, workloads: { smart: { model: 'other' } } }, 'large', 'low'],
  ])('settings %j replace the header field by field', async (value, model, effort) => {
    expect((await planner(settings(value))).plan('$smart x')).toMatchObject({ model, effort });
  });

  test.each(['$smart $a x', 'use $smart', '$plain x'])('%j chooses no model', async (text) => {
    expect((await planner()).plan(text)).toMatchObject({ model: null, effort: null });
  });

  test("a model's call owns policy only as a fork", async () => {
    const { snapshot, summarise } = await planner();
    const called = (name: string) => summarise(planCall(snapshot, { name, origin: 'model' }));
    expect(called('smart')).toMatchObject({ policyOwner: null, model: null });
    expect(called('f')).toMatchObject({ policyOwner: 'f', model: 'big', fork: true });
  });

  test('commands bring grants and narrow the tools; instructions do neither', async () => {
    const { plan } = await planner();
    expect(plan('$reader $smart $shell')).toMatchObject({
      primitives: ['Read'],
      grants: ['Bash(git log:*)', 'Read'],
    });
    expect(plan('use $reader and $smart')).toMatchObject({ primitives: null, grants: [] });
  });
});

test('the command prints the plan of standard input, and exits 1 on a refusal', async () => {
  const world = createWorld({ ...SKILLS, ...one('broken', '!$absent') });
  const { stdout } = await world.run(['plan', '-'], { input: '\uFEFF$smart src, and $parent\r\n' });
  expect(stdout).toMatch(/^a +required by parent +\.agents\/skills\/a\/SKILL\.md$/m);
  expect(stdout).toContain('Model: strong, chosen by smart');
  expect(await world.run(['plan', '$broken'])).toMatchObject({ status: 1, stdout: '' });
});
