import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createWorld, REPOSITORY, skillsIn, type World } from '../support/world.ts';

const action = parse(fs.readFileSync(path.join(REPOSITORY, 'action.yml'), 'utf8'));

/** Runs the last step with the environment that action.yml gives it. */
function runAction(world: World, inputs: Record<string, string>) {
  const fill = (value: string) =>
    value.replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name].default);
  const step = action.runs.steps.at(-1);
  const env = Object.fromEntries(Object.entries<string>(step.env).map(([key, value]) => [key, fill(value)]));
  const script = /"\$GITHUB_ACTION_PATH\/(.*)"/.exec(step.run)[1];
  return spawnSync(process.execPath, [path.join(REPOSITORY, script)], {
    cwd: world.pathOf(fill(step['working-directory'])),
    env: { ...world.env, ...env },
    encoding: 'utf8',
  });
}

test('no input is written into a script', () => {
  expect(action.runs.steps.filter(({ run }) => run.includes('${{'))).toEqual([]);
});

test('annotates, fails and writes SARIF, with paths taken as text', () => {
  const world = createWorld({
    ...skillsIn('sub/my $(skills); *', { one: '!$gone' }),
    ...skillsIn('sub/--fix', { two: 'Fine.' }),
    ...skillsIn('sub/other', { three: '!$gone' }),
  });
  const { status, stdout } = runAction(world, {
    'working-directory': 'sub',
    paths: 'my $(skills); *\r\n--fix\n',
    hosts: 'codex, claude',
    'sarif-file': 'out/skills.sarif',
  });
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^::error .*file=sub\/my \$\(skills\); \*\/one\/SKILL.md,.*\nChecked 2 skills: 1 error/,
  );
  expect(JSON.parse(world.read('sub/out/skills.sarif')).runs[0].results).toHaveLength(1);
});

test.each([
  [{}, 0],
  [{ strict: 'true' }, 1],
  [{ strict: 'yes' }, 2],
])('a warning with %j gives status %i', (inputs, status) => {
  const world = createWorld(
    skillsIn('skills', { one: '<!-- skillwright-disable-file attachment-cycle -->' }),
  );
  expect(runAction(world, inputs).status).toBe(status);
});
