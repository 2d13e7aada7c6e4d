import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { createWorld, skill, skillsIn, type World } from '../support/world.ts';

const ROOT = '.agents/skills';
const DISABLED = '.skillwright/disabled.json';

const disabledIn = async (world: World, cwd = '.') =>
  (await world.json(['list', '--json'], { cwd })).skills.flatMap(({ name, enabled }) =>
    enabled ? [] : name,
  );

describe('list', () => {
  test('prints a table, and says what it passed over', async () => {
    const world = createWorld({
      [`${ROOT}/deploy/SKILL.md`]: skill('deploy', 'Ship.', 'disable-model-invocation: true'),
      [`${ROOT}/torn/SKILL.md`]: '---\nname: [',
      '~/.claude/skills/odd/SKILL.md': '---\ndescription: "Two\\nlines\\e[2J"\n---\nText.\n',
    });
    expect(await world.run(['list'])).toMatchInlineSnapshot(`
      {
        "status": 0,
        "stderr": "Passed over .agents/skills/torn/SKILL.md: it does not load; \`skillwright check\` says why.
      ",
        "stdout": "deploy  local-agents   (user only) Use when the user asks for help with deploy.
      odd     global-claude  Two lines�[2J
      ",
      }
    `);
  });

  test('gives paths from the current folder', async () => {
    const world = createWorld({ ...skillsIn(ROOT, { one: 'Do it.' }), 'src/main.c': '' });
    const { skills } = await world.json(['list', '--json'], { cwd: 'src' });
    expect(skills).toMatchObject([{ name: 'one', path: `../${ROOT}/one/SKILL.md`, origin: 'local-agents' }]);
  });

  test('--graph draws catalog and published skills, and keeps names as text', async () => {
    const world = createWorld({
      ...skillsIn(ROOT, { start: '!$end !$end !$gone', end: 'Done.' }),
      ...skillsIn('a"]<b>/skills', { twin: '!$start' }),
      ...skillsIn('b/skills', { twin: 'Then use the `start` skill.' }),
    });
    await world.run(['disable', 'end']);
    expect((await world.run(['list', '--graph'])).stdout).toMatchInlineSnapshot(`
      "flowchart LR
        s0["end (disabled)"]:::unusable
        s1["start"]
        s2["a#34;#93;#60;b#62;/skills/twin"]
        s3["b/skills/twin"]
        s4["gone (missing)"]:::unusable
        s1 --> s0
        s1 --> s4
        s2 --> s1
        s3 -.-> s1
        classDef unusable stroke-dasharray: 4 4
      "
    `);
  });
});

describe('enable and disable', () => {
  test('follow the source: through a new name, a namesake and a moved checkout', async () => {
    const world = createWorld(skillsIn(ROOT, { one: 'Do it.', two: 'Do it.' }));
    expect((await world.run(['disable', 'one'])).status).toBe(0);
    world.write(skillsIn(`~/${ROOT}`, { one: 'Another.' }));
    const moved = path.join(world.root, 'moved');
    fs.renameSync(world.project, moved);
    expect(await disabledIn(world, moved)).toEqual(['local:one']);
    await world.run(['enable', 'local:one'], { cwd: moved });
    expect(await disabledIn(world, moved)).toEqual([]);
  });

  test('lose no change when run at once', async () => {
    const names = ['one', 'three', 'two'];
    const world = createWorld(skillsIn(ROOT, Object.fromEntries(names.map((name) => [name, 'Do it.']))));
    await Promise.all(names.map((name) => world.run(['disable', name])));
    expect(await disabledIn(world)).toEqual(names);
  });

  test('refuse an unknown name, with the nearest', async () => {
    const world = createWorld(skillsIn(ROOT, { release: 'Do it.' }));
    const { status, stderr } = await world.run(['disable', 'relase']);
    expect([status, stderr, world.exists(DISABLED)]).toEqual([1, expect.stringContaining('release'), false]);
  });

  test.each(['{"version": 1, "sour', '{"version": 2}'])('leave the state %s as it is', async (text) => {
    const world = createWorld({ ...skillsIn(ROOT, { one: 'Do it.' }), [DISABLED]: text });
    const { status, stderr } = await world.run(['disable', 'one']);
    expect([status, stderr, world.read(DISABLED)]).toEqual([2, expect.stringContaining(DISABLED), text]);
  });
});
