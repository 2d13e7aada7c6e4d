import { expect, test } from 'vitest';
import { hostRows, summariseHosts } from '../../server/app/hosts.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld } from '../support/world.ts';
import { batchesOf, pathOfCase, readCases, ROOT, toVerdict, writeCases } from './cases.mjs';

test.each(batchesOf(readCases()).map((cases) => ({ cases, first: cases[0].id })))(
  'the models predict what the real agents did, from $first on',
  async ({ cases }) => {
    const world = createWorld();
    writeCases(world.project, cases);
    const rows = hostRows((await openWorkspace(world)).snapshot(), [world.pathOf(ROOT)]);
    const answers = new Map(
      summariseHosts(rows, world.project).skills.map(({ path, hosts }) => [path, hosts]),
    );
    const [predicted, observed] = [{}, {}];
    for (const each of cases) {
      for (const [host, verdict] of Object.entries(each.verdicts)) {
        if (each.missedFor?.includes(host)) continue;
        predicted[`${each.id} in ${host}`] = toVerdict(answers.get(pathOfCase(each))?.[host]);
        observed[`${each.id} in ${host}`] = verdict;
      }
    }
    expect(predicted).toEqual(observed);
  },
);
