import fc from 'fast-check';
import { expect, test } from 'vitest';
import { purposeOf, renderRoster, rosterBudget } from '../../server/catalog/roster-text.ts';
import { rosterMembers, skillsForPath } from '../../server/catalog/roster.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, skill, skillsIn } from '../support/world.ts';

const entry = (name: string, purpose: string) => ({ name, purpose, address: `skill://${name}` });
const names = (entries: { name: string }[]) => entries.map(({ name }) => name);

test('members are those that a model could invoke, in root order', async () => {
  const world = createWorld({
    ...skillsIn('.mevedel/skills', { zebra: 'x' }),
    ...skillsIn('.agents/skills', {
      apple: '!$zebra',
      broken: '!$gone',
      launders: '!$manual',
      loop: '!$loop',
      'needs-off': '!$off',
      off: 'x',
    }),
    '.agents/skills/manual/SKILL.md': skill('manual', 'x', 'disable-model-invocation: true'),
    '.agents/skills/quiet/SKILL.md': skill('quiet', 'x', 'user-invocable: false'),
    '.agents/skills/scoped/SKILL.md': skill('scoped', 'x', 'paths: "*.ts"'),
    ...skillsIn('~/.agents/skills', { home: 'x' }),
  });
  await world.run(['disable', 'off']);
  const snapshot = (await openWorkspace(world)).savedSnapshot();
  expect(names(rosterMembers(snapshot))).toEqual(['zebra', 'apple', 'quiet', 'home']);
});

test('a path wakes skills by its place in the workspace or by its last part', async () => {
  const world = createWorld({
    '.agents/skills/types/SKILL.md': skill('types', 'x', 'paths: "*.ts"'),
    '.agents/skills/api/SKILL.md': skill('api', 'x', 'paths: ["", "src/api/**"]'),
  });
  const snapshot = (await openWorkspace(world)).savedSnapshot();
  expect(names(skillsForPath(snapshot, world.pathOf('src/api/a.ts')))).toEqual(['api', 'types']);
  expect(names(skillsForPath(snapshot, 'lib/a.ts'))).toEqual(['types']);
  expect(skillsForPath(snapshot, 'README.md')).toEqual([]);
  expect(skillsForPath(snapshot, '../a.ts')).toEqual([]);
});

test.each([
  ['Reviews code. Use it often.', 'Reviews code.'],
  ['Reads a.ts files! Fast.', 'Reads a.ts files!'],
  ['\n  First line  \r\nSecond. Line', 'First line'],
  ['', ''],
  ['x'.repeat(160), 'x'.repeat(160)],
  ['x'.repeat(161), `${'x'.repeat(157)}...`],
  ['😀'.repeat(161), `${'😀'.repeat(157)}...`],
])('the purpose of %j', (description, purpose) => {
  expect(purposeOf(description)).toBe(purpose);
});

test('the budget is a fiftieth of the context', () => {
  expect([rosterBudget(), rosterBudget(8192)]).toEqual([16_000, 655]);
});

test('purposes are shortened in order before any name is left out', () => {
  const entries = ['a', 'b', 'c'].map((name) => entry(name, name.repeat(100)));
  expect(renderRoster(entries.slice(0, 1))).toBe(
    `### Available skills\n\n- a: ${'a'.repeat(100)} (skill://a)`,
  );
  expect(renderRoster(entries, 252).split('\n')).toEqual([
    '### Available skills',
    '',
    `- a: ${'a'.repeat(100)} (skill://a)`,
    '- b: bbbbbb... (skill://b)',
    '- c (skill://c)',
    '',
    'Some descriptions are shortened. ListSkills(query) gives them whole.',
  ]);
  expect(renderRoster(entries, 69)).toBe(
    '### Available skills\n\n- a (skill://a)\n- b (skill://b)\n- c (skill://c)',
  );
});

test('a name that does not fit gives way to shorter ones, and is counted', () => {
  const entries = ['a', 'l'.repeat(60), 'b', 'c'].map((name) => entry(name, 'x'));
  expect(renderRoster(entries, 100)).toBe(
    '### Available skills\n\n- a (skill://a)\n- b (skill://b)\n\n2 omitted. ListSkills(query) finds them.',
  );
  expect(renderRoster(entries, 30)).toBe('');
});

test('no roster exceeds its budget, and every skill is listed or counted', () => {
  const entries = fc.array(
    fc.tuple(fc.stringMatching(/^[a-z]{1,30}$/), fc.stringMatching(/^[a-z ]{0,160}$/, { size: 'large' })),
    { minLength: 1, maxLength: 20 },
  );
  fc.assert(
    fc.property(entries, fc.integer({ min: 70, max: 1500 }), (given, budget) => {
      const text = renderRoster(
        given.map(([name, purpose]) => entry(name, purpose)),
        budget,
      );
      expect(text.length).toBeLessThanOrEqual(budget);
      const listed = text.split('\n').filter((line) => line.startsWith('- ')).length;
      expect(listed + Number(/(\d+) omitted/.exec(text)?.[1] ?? 0)).toBe(given.length);
    }),
    { seed: 1 },
  );
});
