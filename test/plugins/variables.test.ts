import fs from 'node:fs';
import { expect, test } from 'vitest';
import { skill, type Tree } from '../support/world.ts';
import { below, manifest, pluginWorld } from './setup.ts';

const ROOT = '${CLAUDE_PLUGIN_ROOT}';

async function withPlugin(folder: string, body: string, rules: string, more: Tree = {}) {
  const world = pluginWorld({
    ...below(folder, {
      ...manifest(),
      'bin/say.sh': '#!/bin/sh\necho "said $*"\n',
      'skills/plan/SKILL.md': skill('plan', body, `allowed-tools: ${rules}`),
    }),
    ...more,
  });
  fs.chmodSync(world.pathOf(`${folder}/bin/say.sh`), 0o755);
  await world.plugin('enable', 'kit');
  return world;
}

test.each([
  [`${ROOT}/bin/say.sh $ARGUMENTS`, `Bash(${ROOT}/bin/say.sh:*)`],
  [`"${ROOT}/bin/say.sh" $ARGUMENTS`, `Bash(${ROOT}/bin/say.sh:*)`],
  [`sh "${ROOT}/bin/say.sh" $0`, `Bash(sh ${ROOT}/bin/say.sh *)`],
  ['"$CLAUDE_PLUGIN_ROOT"/bin/say.sh $0 && test -d "$CLAUDE_PROJECT_DIR/.git"', 'Bash'],
])("a plugin's skill runs %s under %s", async (command, rules) => {
  const folder = '~/.agents/plugins/my kit';
  const world = await withPlugin(folder, `See ${ROOT}/a.md. !\`${command}\``, rules);
  expect((await world.prepare('$kit:plan hello')).stdout).toContain(
    `See ${world.pathOf(folder)}/a.md. said hello`,
  );
  expect((await world.run(['check', world.pathOf(folder)])).stdout).not.toContain('injection-not-allowed');
});

test('the linter and a prompt refuse the same command', async () => {
  const world = await withPlugin('.agents/plugins/kit', `!\`${ROOT}/bin/say.sh\``, `Bash(${ROOT}/other.sh)`);
  expect((await world.prepare('$kit:plan')).stderr).toContain('no rule in `allowed-tools` covers');
  expect((await world.run(['check'])).stdout).toContain(`Add \`Bash(${ROOT}/bin/say.sh)\``);
});

test("trust covers the plugin's script that a skill names", async () => {
  const world = await withPlugin('.agents/plugins/kit', `!\`${ROOT}/bin/say.sh\``, 'Bash');
  expect((await world.run(['trust', '--yes'])).stdout).toContain('../../bin/say.sh');
  expect((await world.prepare('$kit:plan')).stdout).toContain('said');
  world.write({ '.agents/plugins/kit/bin/say.sh': '#!/bin/sh\necho changed\n' });
  expect((await world.prepare('$kit:plan')).stderr).toContain('you have not trusted the file as it is now');
});

test('outside a plugin the variable is text, and no injection gets the data folder', async () => {
  const world = await withPlugin('~/.agents/plugins/kit', '!`ls ${CLAUDE_PLUGIN_DATA}/`', 'Bash', {
    '~/.agents/skills/own/SKILL.md': skill('own', `Write ${ROOT}/x.`),
  });
  expect((await world.prepare('$own')).stdout).toContain(`Write ${ROOT}/x.`);
  expect((await world.prepare('$kit:plan')).stderr).toContain("only hooks are given a plugin's data folder");
});
