// Each case is a set of files, one call of `list`, `plan` or `prepare`, and the part of its JSON that matters.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { setEnabled } from '../../server/app/commands/enable.ts';
import { runCommand } from '../../server/app/commands/handlers.ts';
import { prepareCall, summarisePrepared } from '../../server/app/commands/prepare.ts';
import { trust } from '../../server/app/commands/trust.ts';
import { NOBODY } from '../../server/prepare/user-interface.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, REPOSITORY } from '../support/world.ts';

interface Case {
  id: string;
  why: string;
  /** Paths start with `project/` or `home/`. */
  files: Record<string, string>;
  symlinks?: Record<string, string>;
  trust?: boolean;
  disable?: string[];
  run: {
    op: 'list' | 'plan' | 'prepare';
    text?: string;
    origin?: 'model';
    skill?: string;
    arguments?: string;
  };
  expect: object;
  absentFiles?: string[];
  promptIncludes?: string[];
  promptExcludes?: string[];
  promptOrder?: string[];
}

const FOLDER = path.join(REPOSITORY, 'test/fixtures/cases');

describe.each(fs.readdirSync(FOLDER))('%s', (name) => {
  const cases: Case[] = JSON.parse(fs.readFileSync(path.join(FOLDER, name), 'utf8'));
  test.each(cases.map((each) => [each.id, each.why, each] as const))('%s: %s', async (_id, _why, given) => {
    const world = createWorld();
    const inWorld = (file: string) => path.join(world.root, file);
    for (const [file, text] of Object.entries(given.files)) world.write({ [inWorld(file)]: text });
    for (const [file, link] of Object.entries(given.symlinks ?? {}))
      world.write({ [inWorld(file)]: { link } });
    const context = { workspace: await openWorkspace(world), currentFolder: world.project, ui: NOBODY };
    if (given.trust) await trust(context, true);
    for (const skill of given.disable ?? []) await setEnabled(context, skill, false);

    const { op, text, origin, skill = '', arguments: words } = given.run;
    const called = origin && (await prepareCall(context, { name: skill, arguments: words, origin }));
    const result = called?.ok
      ? summarisePrepared(called)
      : (called ?? (await runCommand(op, context, { text })));

    const expected = JSON.stringify(given.expect)
      .replaceAll('{{project}}', world.project)
      .replaceAll('{{home}}', world.home);
    expect(result).toMatchObject(JSON.parse(expected));
    expect((given.absentFiles ?? []).map(inWorld).filter(world.exists)).toEqual([]);
    const { prompt = '' } = result as { prompt?: string };
    for (const part of given.promptIncludes ?? []) expect(prompt).toContain(part);
    for (const part of given.promptExcludes ?? []) expect(prompt).not.toContain(part);
    let position = 0;
    for (const part of given.promptOrder ?? [])
      expect((position = prompt.indexOf(part, position)), part).toBeGreaterThanOrEqual(0);
  });
});
