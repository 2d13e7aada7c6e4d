import { describe, expect, test } from 'vitest';
import { RULES } from '../../server/lint/rules/index.ts';
import { lint } from '../support/workspace.ts';

describe.each(RULES)('$id', (rule) => {
  const switchedOn = {
    '~/.config/skillwright/config.json': JSON.stringify({ rules: { [rule.id]: 'warning' } }),
  };
  const settings = rule.level === 'off' ? switchedOn : {};

  test('reports its bad example, and no other rule does', async () => {
    const found = await lint({ ...settings, ...rule.bad });
    expect([...new Set(found.map((each) => each.rule))]).toEqual([rule.id]);
  });

  test('leaves its good example alone, as does every rule', async () => {
    expect((await lint({ ...settings, ...rule.good })).map((each) => each.where)).toEqual([]);
  });
});
