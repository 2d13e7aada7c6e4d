import { expect, test } from 'vitest';
import { createWorld, skillsIn } from '../support/world.ts';
import { EDITORS } from './drivers/index.ts';

const ROOT = '.agents/skills';
const RELEASE = `${ROOT}/release/SKILL.md`;
const SHIP = `${ROOT}/ship/SKILL.md`;

test.for(EDITORS)("an author's loop in %s", async ([, start]) => {
  const world = createWorld(
    skillsIn(ROOT, {
      release: '!$house-stile sets the voice.\n\n🚀 Then follow',
      'house-style': 'Use short sentences.',
      changelog: 'List what changed.',
      publish: 'Start with !$release.',
    }),
    { projectName: 'my prøject' },
  );
  const editor = await start(world, RELEASE);
  const expectSaved = (file: string, text: string) =>
    expect
      .poll(
        async () => {
          await editor.saveAll();
          return world.read(file);
        },
        { interval: 300 },
      )
      .toContain(text);

  await editor.seeDiagnostic('No skill is called');
  await editor.goTo(6, 5);
  await editor.act('Change to `house-style`');
  await expectSaved(RELEASE, '\n!$house-style sets the voice.\n');

  await editor.goTo(8, 1);
  await editor.complete(' !$chan', 'changelog');
  await expectSaved(RELEASE, '\n🚀 Then follow !$changelog\n');

  await editor.showPrompt();
  await expect.poll(editor.screen).toContain('Use short sentences.');
  await expect.poll(editor.screen).toContain('List what changed.');
  await editor.closeReport();

  await editor.goTo(2, 8);
  await editor.rename('ship');
  await expectSaved(`${ROOT}/publish/SKILL.md`, 'Start with !$ship.');
  await expectSaved(SHIP, '\nname: ship\n');
  expect(world.exists(`${ROOT}/release`)).toBe(false);

  // The buffer has followed its file, and is still the server's.
  await editor.open(SHIP);
  await editor.goTo(8, 1);
  await editor.append(' and !$publish');
  await editor.seeDiagnostic('form a cycle');
  await expectSaved(SHIP, '!$publish');
  expect(world.exists(`${ROOT}/release`)).toBe(false);
});
