import { describe, expect, test } from 'vitest';
import { findingsOf, marked, remedied } from '../support/findings.ts';
import { skill, skillsIn } from '../support/world.ts';

const TREE = {
  ...skillsIn('skills', { 'send-reminders': 'Do it.', 'demo-late-fees': 'Do it.', 'kit-setup': 'Do it.' }),
  'skills/deploy/SKILL.md': skill('deploy', 'Ship it.', 'disable-model-invocation: true'),
  '.claude-plugin/plugin.json': '{"name": "office"}',
  'commands/send-reminder-now.md': 'Send.',
};

describe('unknown-skill-reference', () => {
  test.each([
    ['Use the `send-reminder` skill.', 'Use the `send-reminders` skill.'],
    ['Call `Skill(send-reminder)`.', 'Call `Skill(send-reminders)`.'],
    ['Pass `skill: "send-reminder"`.', 'Pass `skill: "send-reminders"`.'],
    ['Use $send-remindrs.', 'Use $send-reminders.'],
    ['Use the `de-ploy` skill.', 'Use the `deploy` skill.'],
    ['Run `/late-fees`.', 'Run `/demo-late-fees`.'],
    ['Run `/kit:setup`.', 'Run `/kit-setup`.'],
    ['Use office:send-reminder.', 'Use office:send-reminders.'],
    ['## Related skills\n\n- **late-fees**: fines', '## Related skills\n\n- **demo-late-fees**: fines'],
  ])('offers the name that %j means', async (body, mended) => {
    expect((await findingsOf('unknown-skill-reference', body, TREE)).map(remedied)).toEqual([mended]);
  });

  test.each([
    ['Then use the `tax-return` skill.', ['tax-return']],
    ['**Related skills:**\n- `tax-return`\n- deploy\n\n## Tools\n\n- `jq`', ['tax-return']],
    ['Use the `tax-return` skill if available.\n\nThe `tax-return` skill knows more.', []],
    ['A **model-invoked** skill, such as a `pdf-editor` skill, or a third-party skill.', []],
    ['Call `/api-keys`, `/compact` and `/tmp`; print `$my-var`; run `npm run test:unit-fast`.', []],
    ['## Related skills\n\n- **pandas**\n\n## Related skills and tools\n\n- **scikit-learn**', []],
    ['Then use the `code-review` skill.', []],
    ['Run `pnpm kit:setup`, then GET /send-reminder.', []],
    ['Adapted from their `tax-return` skill.', []],
    ['See the `tax-return` skill (not written yet).', []],
    ['This is not the `tax-return` skill. Install that one if you need it.', []],
    ['## Telling it from similar skills\n\n- tax-return: "for taxes"', []],
    ['Run `/send-reminder-now` and `other:send-reminders`.', []],
    ['```\nUse the `tax-return` skill.\n```', []],
    ['## Related skills\n\n- [tax-return](https://example.com/tax-return)', []],
  ])('%j', async (body, expected) => {
    expect(await marked('unknown-skill-reference', body, TREE)).toEqual(expected);
  });

  test('honours externalSkills', async () => {
    const tree = { ...TREE, '.skillwright/config.json': '{"externalSkills": ["send-reminder"]}' };
    expect(await marked('unknown-skill-reference', 'Use the `send-reminder` skill.', tree)).toEqual([]);
  });
});

describe('invokes-manual-only-skill', () => {
  test.each([
    ['1. Run `/deploy`.', ['deploy']],
    ['When it passes, invoke the `deploy` skill.', ['deploy']],
    ['Tell the user to run `/deploy`.', []],
    ['Never run `/deploy`.', []],
    ['Stop and report: "Nothing is live. Run `/deploy` first."', []],
    ['It uses what `/deploy` set up.', []],
    ['Run `/send-reminders`.', []],
  ])('%j', async (body, expected) => {
    expect(await marked('invokes-manual-only-skill', body, TREE)).toEqual(expected);
  });
});
