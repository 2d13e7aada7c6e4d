import fs from 'node:fs';
import { expect, test } from 'vitest';
import { RULES } from '../../server/lint/rules/index.ts';
import { startEditor } from '../support/editor.ts';
import { createWorld, skill } from '../support/world.ts';

test("explain, SARIF and a diagnostic's link give one text", async () => {
  const file = 'skills/one/SKILL.md';
  const world = createWorld({ [file]: skill('one', '!$gone') });
  const { stdout: page } = await world.run(['explain', 'attachment-missing']);
  expect(page).toMatch(/^# attachment-missing\n/);

  const log = await world.json(['check', '--format', 'sarif']);
  expect(log.runs[0].tool.driver.rules[0].help.markdown).toBe(page);

  const editor = await startEditor(world, { profile: 'vscode' });
  await editor.type(file);
  await expect.poll(() => editor.rules(file)).toEqual(['attachment-missing']);
  expect(fs.readFileSync(new URL(editor.diagnostics(file)[0].codeDescription.href), 'utf8')).toBe(page);
});

test('explain lists the rules, and names the nearest to an unknown one', async () => {
  const world = createWorld();
  const listed = (await world.run(['explain'])).stdout.match(/^\S+/gm);
  expect(listed).toEqual(RULES.map(({ id }) => id).sort());
  expect(await world.run(['explain', 'attachment-cylce'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean `attachment-cycle`?'),
  });
});
