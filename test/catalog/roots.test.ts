import { describe, expect, test } from 'vitest';
import { list } from '../../server/app/commands/list.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, skill, skillsIn, type Tree } from '../support/world.ts';

async function listed(tree: Tree) {
  const world = createWorld(tree);
  const { skills, passedOver } = list({
    workspace: await openWorkspace(world),
    currentFolder: world.project,
  });
  return {
    skills: skills.map(({ name, origin }) => `${name} ${origin}`),
    passedOver: passedOver.map(({ path, reason }) => `${path} ${reason}`),
  };
}

/** A different skill called `x` in each root. */
const namesakes = (...roots: string[]) =>
  Object.assign({}, ...roots.map((root) => skillsIn(root, { x: `From ${root}.` })));

const config = (settings: object) => JSON.stringify(settings);

describe('roots', () => {
  test.each([
    ['.agents/skills/deep/er', 'local-agents'],
    ['.claude/skills', 'local-claude'],
    ['.github/skills', 'local-github'],
    ['~/.copilot/skills', 'global-github'],
    ['~/.config/opencode/skills', 'global-opencode'],
    ['~/.pi/agent/skills', 'global-pi'],
  ])('a skill in %s has origin %s', async (root, origin) => {
    expect((await listed(namesakes(root))).skills).toEqual([`x ${origin}`]);
  });

  test('a folder joins only when the settings name it', async () => {
    const tree = {
      ...skillsIn('skills', { a: '.' }),
      ...skillsIn('~/mine', { b: '.' }),
      ...skillsIn('~/org', { c: '.' }),
    };
    expect((await listed(tree)).skills).toEqual([]);
    const { skills } = await listed({
      ...tree,
      '.skillwright/config.json': config({ roots: ['skills'] }),
      '~/.config/skillwright/config.json': config({ roots: ['~/mine'], managedRoots: ['~/org'] }),
    });
    expect(skills).toEqual(['a configured', 'b configured', 'c managed']);
  });

  test('a project cannot name a root outside itself', async () => {
    const tree = { ...namesakes('~/private'), '.skillwright/config.json': config({ roots: ['~/private'] }) };
    expect(await listed(tree)).toEqual({ skills: [], passedOver: ['../home/private root-leaves-project'] });
  });
});

describe('names that collide', () => {
  test.each([
    [
      ['.agents/skills', '.claude/skills'],
      ['agents:x', 'claude:x'],
    ],
    [
      ['.agents/skills', '~/.agents/skills'],
      ['global:x', 'local:x'],
    ],
    [
      ['.agents/skills', '~/.agents/skills', '.claude/skills'],
      ['claude:x', 'global:x', 'local-agents:x'],
    ],
  ])('in %j become %j', async (roots, names) => {
    expect((await listed(namesakes(...roots))).skills.map((row) => row.split(' ')[0])).toEqual(names);
  });

  test('in two configured roots stay apart', async () => {
    const tree = { ...namesakes('a', 'b'), '.skillwright/config.json': config({ roots: ['a', 'b'] }) };
    expect((await listed(tree)).skills).toEqual(['configured-2:x configured', 'configured:x configured']);
  });

  test("do not count a copy in another agent's folder", async () => {
    const copies = {
      ...skillsIn('.agents/skills', { x: 'Same.' }),
      ...skillsIn('.claude/skills', { x: 'Same.' }),
    };
    expect((await listed(copies)).skills).toEqual(['x local-agents']);
  });
});

describe('links', () => {
  test('a root that links to another is that root', async () => {
    const tree = { ...namesakes('.agents/skills'), '.claude/skills': { link: '../.agents/skills' } };
    expect(await listed(tree)).toEqual({ skills: ['x local-agents'], passedOver: [] });
  });

  test('a linked folder, a link out of the root and a loop are passed over, and hide nothing', async () => {
    const { skills, passedOver } = await listed({
      ...namesakes('.agents/skills'),
      'elsewhere/y/SKILL.md': skill('y'),
      '.agents/skills/folder': { link: '../../elsewhere/y' },
      '.agents/skills/file/SKILL.md': { link: '../../../elsewhere/y/SKILL.md' },
      '.agents/skills/loop/SKILL.md': { link: 'SKILL.md' },
    });
    expect(skills).toEqual(['x local-agents']);
    expect(passedOver.sort()).toEqual([
      '.agents/skills/file/SKILL.md link-leaves-root',
      '.agents/skills/folder linked-folder',
      '.agents/skills/loop/SKILL.md does-not-load',
    ]);
  });
});
