import { expect, test } from 'vitest';
import { call, startMockModel } from '../support/mock-model.ts';
import { createWorld, skillsIn } from '../support/world.ts';
import { EDITORS } from './drivers/index.ts';
import { gate } from './gate.ts';

const COMPOSER = 'ask.compose.md';

test.for(EDITORS)(
  'in %s a reply streams while the user types, and an approval is answered',
  async ([, start]) => {
    const [second, third] = [gate(), gate()];
    const model = await startMockModel([
      {
        text: ['First part.\n', second.opened, 'Second part.\n', third.opened],
        ...call('Bash', { command: 'touch approved' }),
      },
      'Last part.',
    ]);
    const world = createWorld(
      {
        [COMPOSER]: '$audit the parser\n',
        '~/.config/skillwright/config.json': JSON.stringify({ engine: model.engine }),
        ...skillsIn('.agents/skills', { audit: 'Look hard at $ARGUMENTS.' }),
      },
      { projectName: 'my prøject' },
    );
    const editor = await start(world, COMPOSER);

    await editor.send();
    await expect.poll(editor.screen).toContain('First part.');
    expect(model.requests[0]!.messages.at(-1)!.content).toContain('Look hard at the parser.');

    await editor.goToEnd();
    await editor.append('Typed before');
    second.open();
    await editor.append(', during');
    await expect.poll(editor.screen).toContain('Second part.');
    await editor.append(' and after.');
    await expect.poll(editor.screen).toContain('and after.');

    third.open();
    await editor.answer('touch approved', 'Allow');
    await expect.poll(editor.screen).toMatch(/First part\.[^]*Second part\.[^]*Last part\./);
    expect(world.exists('approved')).toBe(true);

    await editor.saveAll();
    await expect
      .poll(() => world.read(COMPOSER))
      .toMatch(/^\$audit the parser\s+<!-- skillwright: sent -->\s+Typed before, during and after\.\s*$/);
  },
);
