import fs from 'node:fs';
import { expect, test } from 'vitest';
import { disk } from '../../server/system/disk.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, skill, skillsIn } from '../support/world.ts';

const ONE = '.agents/skills/one/SKILL.md';

async function open() {
  const world = createWorld(skillsIn('.agents/skills', { one: 'Old.', two: 'Old.' }));
  const reads: string[] = [];
  const read = (path: string, limit: number) => (reads.push(path), disk.read(path, limit));
  const workspace = await openWorkspace(world, { disk: { ...disk, read } });
  const skills = () => workspace.snapshot().catalog.entries.map((entry) => entry.skill);
  const before = skills();
  reads.length = 0;
  return { world, store: workspace.store, reads, skills, before };
}

test('only a file whose fingerprint has changed is read and parsed again', async () => {
  const { world, store, reads, skills, before } = await open();
  // The same size and the same modification time, as a checkout or a sync tool can leave.
  const { atime, mtime } = fs.statSync(world.pathOf(ONE));
  world.write({ 'new.tmp': skill('one', 'New.') });
  fs.utimesSync(world.pathOf('new.tmp'), atime, mtime);
  fs.renameSync(world.pathOf('new.tmp'), world.pathOf(ONE));
  store.refresh([world.project]);
  const [one, two] = skills();
  expect([one.text, reads]).toEqual([skill('one', 'New.'), [world.pathOf(ONE)]]);
  expect(two).toBe(before[1]);
});

test('a skill that comes or goes leaves the other parses', async () => {
  const { world, store, skills, before } = await open();
  world.remove('.agents/skills/one');
  world.write(skillsIn('.agents/skills', { zero: 'New.' }));
  store.refresh(['one', 'zero'].map((name) => world.pathOf(`.agents/skills/${name}`)));
  expect(skills().map(({ rawName }) => rawName)).toEqual(['two', 'zero']);
  expect(skills()[0]).toBe(before[1]);
});

test('a buffer stands in for its file until it is closed', async () => {
  const { world, store, reads, skills, before } = await open();
  store.setBuffer(world.pathOf(ONE), skill('renamed'));
  expect(skills()[0].rawName).toBe('renamed');
  store.setBuffer(world.pathOf(ONE), undefined);
  expect(skills()[0]).toBe(before[0]);
  expect(reads).toEqual([]);
});
