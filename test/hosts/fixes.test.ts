import fs from 'node:fs';
import { expect, test } from 'vitest';
import { check, documentsBelow } from '../../server/app/check.ts';
import { hostsLoading } from '../../server/lint/hosts/verdict.ts';
import { settleFixes } from '../../server/lint/settle.ts';
import { savedText } from '../../server/syntax/text-file.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld } from '../support/world.ts';
import { batchesOf, pathOfCase, readCases, writeCases } from './cases.mjs';

const [cases] = batchesOf(readCases());

function createCases() {
  const world = createWorld();
  writeCases(world.project, cases);
  return world;
}

test('a skill that a real agent drops has a finding', async () => {
  const world = createCases();
  const { diagnostics } = check((await openWorkspace(world)).snapshot(), [world.project]);
  const flagged = new Set(
    diagnostics
      .filter(({ rule }) => rule !== 'duplicate-description')
      .map(({ file }) => fs.realpathSync(file.path)),
  );

  const isDropped = ({ verdicts, missedFor }) =>
    Object.entries(verdicts).some(([host, verdict]) => !verdict && !missedFor?.includes(host));
  const unflagged = cases.filter(
    (each) => isDropped(each) && !flagged.has(fs.realpathSync(world.pathOf(pathOfCase(each)))),
  );
  // `check` does not read what Git ignores, nor ask that a bundled file or a plugin's skill be found.
  expect(unflagged.map(({ id }) => id)).toEqual([
    'under-node-modules',
    'gitignored-in-skills',
    'folder-node-modules',
    'notes-beside-skill',
    'below-manifest',
  ]);
  expect(diagnostics.filter(({ message }) => message.includes('failed to apply'))).toEqual([]);
});

test('fixes settle, and cost no skill an agent', async () => {
  const world = createCases();
  const survey = async () => {
    const snapshot = (await openWorkspace(world)).snapshot();
    const documents = documentsBelow(snapshot, [world.project]);
    const loading = snapshot.skills.flatMap((skill) =>
      hostsLoading(snapshot, skill).map((host) => `${skill.path} ${host}`),
    );
    return { fixed: settleFixes(snapshot, documents), loading };
  };
  const before = await survey();
  for (const { after } of before.fixed) fs.writeFileSync(after.path, savedText(after));
  const after = await survey();
  expect(after.fixed).toEqual([]);
  expect(before.loading.filter((each) => !after.loading.includes(each))).toEqual([]);
  expect(after.loading.length).toBeGreaterThan(before.loading.length + 200);
});
