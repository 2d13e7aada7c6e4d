import { expect, test } from 'vitest';
import { createWorld, skill } from '../support/world.ts';
import { openTools } from './host.ts';

const TREE = {
  '.agents/skills/plain/SKILL.md': skill('plain'),
  '.agents/skills/manual/SKILL.md': skill('manual', 'x', 'disable-model-invocation: true'),
  '.agents/skills/tuned/SKILL.md': skill('tuned', 'x', 'effort: high'),
  '.agents/skills/forked/SKILL.md': skill('forked', 'x', 'context: fork', 'model: strong'),
};
const earlier = () => ({ arguments: 'src', body: 'EARLIER' });

test('a skill that the user attached in this turn is not prepared again', async () => {
  const { call, prepared } = await openTools(createWorld(TREE), { isAttached: () => true });
  for (const name of ['plain', '$manual', 'forked']) {
    expect(await call('Skill', { name })).toEqual({ text: expect.stringContaining('already attached') });
  }
  expect(prepared).toEqual([]);
});

test('the body that the user prepared is reused only for a user-only skill with no other arguments', async () => {
  const { call, prepared } = await openTools(createWorld(TREE), { userPrepared: earlier });
  for (const given of [undefined, '', ' src ']) {
    expect(await call('Skill', { name: 'manual', arguments: given })).toEqual({
      text: expect.stringMatching(/^Skill source: skill:\/\/manual@[0-9a-f]{64}\n\nEARLIER$/),
    });
  }
  await call('Skill', { name: 'manual', arguments: 'lib' });
  await call('Skill', { name: 'plain' });
  expect(prepared).toEqual([
    ['manual', 'lib'],
    ['plain', ''],
  ]);
});

test('a disabled skill is neither attached nor reused', async () => {
  const world = createWorld(TREE);
  await world.run(['disable', 'manual']);
  const { call, prepared } = await openTools(world, { userPrepared: earlier, isAttached: () => true });
  await call('Skill', { name: 'manual' });
  expect(prepared).toEqual([['manual', '']]);
});

test('ignored policy is a warning beside the result, and a fork has none', async () => {
  const { call } = await openTools(createWorld(TREE));
  expect(await call('Skill', { name: 'tuned' })).toMatchObject({
    text: 'prompt of tuned',
    warning: expect.stringMatching(/^The `effort` of `tuned` had no effect.*`context: fork`/),
  });
  expect((await call('Skill', { name: 'plain' })).warning).toBeUndefined();
  expect(await call('Skill', { name: 'forked' })).toEqual({ text: 'result of prompt of forked' });
});
