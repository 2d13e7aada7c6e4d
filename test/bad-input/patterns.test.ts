import { expect, test } from 'vitest';
import { skillsForPath } from '../../server/catalog/roster.ts';
import { decide } from '../../server/permissions/decide.ts';
import { handlersOf } from '../../server/prepare/hooks/run.ts';
import { withinCpuTime } from '../../server/syntax/deadline.ts';
import { hooksOfFile, matchesHook } from '../../server/syntax/hooks.ts';
import { fileFromText } from '../../server/syntax/text-file.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, skill } from '../support/world.ts';
import { checked, confinedWorld, fileOf, lines, WITNESS } from './setup.ts';

/** A backtracking matcher needs years to find that the glob does not match the name. */
const GLOB = `${'*a'.repeat(20)}*b`;
const NAME = 'a'.repeat(60);

test('patterns that ignore files hide only what they match', async () => {
  const huge = 'a'.repeat(70_000);
  const world = confinedWorld({
    '.gitignore': [GLOB, huge, 'by-git'].join('\n'),
    '.skillwright/config.json': JSON.stringify({ ignore: [GLOB, `${'{,}'.repeat(40)}b`, 'by-settings'] }),
    '~/.config/skillwright/config.json': JSON.stringify({ ignore: [huge] }),
    ...Object.fromEntries([NAME, 'by-git', 'by-settings'].map((name) => [`${name}/SKILL.md`, 'Text.'])),
  });
  expect(Object.keys(await checked(world))).toEqual([WITNESS, `${NAME}/SKILL.md`]);
});

test("one skill's paths keep no other from waking", async () => {
  const scoped = (name, glob) => ({ [fileOf(name)]: skill(name, 'Text.', `paths: "${glob}"`) });
  const world = createWorld({ ...scoped('endless', GLOB), ...scoped('fits', '*a*a*a*+(a|b)') });
  const woken = skillsForPath((await openWorkspace(world)).snapshot(), NAME);
  expect(woken.map(({ name }) => name)).toEqual(['fits']);
});

test('a rule that cannot be decided in time grants nothing, and denies', () => {
  const usual = { project: '/p', home: '/h', realPath: (path) => path, deny: [], grants: [] };
  const rules = [{ tool: 'Edit', specifier: GLOB }];
  const use = { tool: 'Edit', path: NAME };
  expect(decide(use, { ...usual, grants: rules }).verdict).toBe('ask');
  expect(decide(use, { ...usual, deny: rules }).verdict).toBe('deny');
});

test('a matcher that cannot be decided in time runs only the hooks that fail closed', () => {
  const group = (matcher, command, failClosed) => ({
    matcher,
    hooks: [{ type: 'command', command, failClosed }],
  });
  const groups = [
    group('(a+)+b', 'open', false),
    group(`${'(|)'.repeat(60)}b`, 'closed', true),
    group('^a+$', 'plain', false),
  ];
  const layer = hooksOfFile(fileFromText('/hooks.json', JSON.stringify({ hooks: { PreToolUse: groups } })));
  const skipped = [];
  const handlers = handlersOf([layer], { name: 'PreToolUse', target: NAME }, (each) => skipped.push(each));
  expect(skipped).toEqual([layer]);
  expect(handlers.map(([, { command }]) => command)).toEqual(['closed', 'plain']);
});

test.each([
  [`${'(a?|b?)'.repeat(40)}c`, undefined],
  [`${'(\\b|\\B)'.repeat(40)}c`, undefined],
  [`${'([a]*|[b]{0,2})'.repeat(40)}c`, undefined],
  [`${'('.repeat(3000)}a${')+'.repeat(3000)}`, undefined],
  [`${'(|)'.repeat(12)}Read`, true],
  [`${lines(50, (n) => `^mcp__server${n}__.*|`).replaceAll('\n', '')}^Read$`, true],
])('only a matcher that V8 could never compile is past the limit: %#', (matcher, isMatch) => {
  expect(matchesHook(matcher, 'Read')).toBe(isMatch);
});

test('work that was only held up is not taken for slow', () => {
  let attempts = 0;
  const work = () => {
    if (++attempts === 1) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    return attempts;
  };
  expect(withinCpuTime(500, work)).toBe(2);
});
