import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { prepareCall } from '../../server/app/commands/prepare.ts';
import { parseReview } from '../../server/app/review/findings.ts';
import { NOBODY } from '../../server/prepare/user-interface.ts';
import { createPorts } from '../../server/system/ports.ts';
import { startTalk } from '../conversation/talk.ts';
import { call } from '../support/mock-model.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, REPOSITORY, skill, type World } from '../support/world.ts';

const SKILLS = path.join(REPOSITORY, 'skills');
const NAMES = fs.readdirSync(SKILLS).sort();
const read = (file: string) => fs.readFileSync(path.join(SKILLS, file), 'utf8');
const MANUAL = read('../docs/writing-skills.md');

const REFUSED = {
  user: ['artifact-design', 'artifact-diagramming', 'git-worktree'],
  model: ['clean-work'],
};
const BASES = ['artifact', 'artifact-design'];
const ATTACHED: Record<string, string[]> = {
  'artifact-doc': BASES,
  'artifact-dashboard': BASES,
  'artifact-data-table': BASES,
  'artifact-explainer': [...BASES, 'artifact-diagramming'],
};

async function preparerIn(world: World) {
  const { environment } = (await openWorkspace(world)).ports;
  const workspace = await openWorkspace(world, createPorts({ ...environment, bundledSkills: SKILLS }));
  return (name: string, origin: 'user' | 'model') =>
    prepareCall({ workspace, ui: NOBODY }, { name, origin, arguments: 'the "Q3" figures' });
}

test.each([
  ['user', true],
  ['user', false],
  ['model', true],
  ['model', false],
] as const)('from the %s, each skill prepares or is refused (in a repository: %s)', async (origin, git) => {
  const prepare = await preparerIn(createWorld({}, { git }));
  expect(NAMES).toHaveLength(15);
  for (const name of NAMES) {
    const result = await prepare(name, origin);
    expect(result.ok ? result.contributions.map((each) => each.name) : result.error.code, name).toEqual(
      REFUSED[origin].includes(name) ? 'not-invocable' : [...(ATTACHED[name] ?? []), name],
    );
    if (!result.ok) continue;
    expect(result.warnings).toEqual([]);
    expect(result.prompt.split('the "Q3" figures'), name).toHaveLength(2);
    expect(result.prompt.includes(path.join(SKILLS, name, 'template.html')), name).toBe(name in ATTACHED);
  }
});

test('a leaf keeps its own base when a project has a skill of that name', async () => {
  const prepare = await preparerIn(createWorld({ '.agents/skills/artifact/SKILL.md': skill('artifact') }));
  expect(await prepare('artifact-doc', 'user')).toMatchObject({
    contributions: [{ name: 'bundled:artifact' }, { name: 'artifact-design' }, { name: 'artifact-doc' }],
  });
});

test('the skills pass the strict check with no suppression, and every agent loads them', async () => {
  const world = createWorld();
  expect(await world.json(['check', '--strict', '--format', 'json', SKILLS], { bundled: true })).toEqual({
    files: 15,
    diagnostics: [],
  });
  expect(NAMES.filter((name) => read(`${name}/SKILL.md`).includes('<!--'))).toEqual([]);
  const { skills } = await world.json(['hosts', '--json', SKILLS]);
  const verdicts = skills.flatMap(({ hosts }) => Object.values(hosts));
  expect(verdicts).toEqual(Array(15 * 6).fill(expect.objectContaining({ loaded: true })));
});

test('the manual lists each skill with who may invoke it', () => {
  const rows = [...MANUAL.matchAll(/^\| \[`([\w-]+)`\]\(.*?\) \| (\w+) \|/gm)];
  const who = (name: string) =>
    REFUSED.user.includes(name) ? 'Model' : REFUSED.model.includes(name) ? 'You' : 'Both';
  expect(Object.fromEntries(rows.map((row) => row.slice(1)))).toEqual(
    Object.fromEntries(NAMES.map((name) => [name, who(name)])),
  );
});

test('the skills in the manual are clean, and the walkthrough gives what it says', async () => {
  const world = createWorld();
  for (const [, indent, text, name] of MANUAL.matchAll(/^( *)```markdown\n( *---\n *name: (\S+)[^]*?)```/gm))
    world.write({ [`.agents/skills/${name}/SKILL.md`]: text!.replaceAll(RegExp(`^${indent}`, 'gm'), '') });
  const json = (...args: string[]) => world.json(args, { bundled: true });
  expect(await json('check', '--strict', '--format', 'json')).toEqual({ files: 2, diagnostics: [] });
  const { contributions } = await json('prepare', '--json', '$incident-report the outage on Monday');
  expect(contributions.map((each) => [each.name, each.arguments])).toEqual([
    ['artifact', ''],
    ['artifact-design', ''],
    ['artifact-doc', 'a report on the outage on Monday, for the engineers on call'],
    ['artifact-diagramming', ''],
    ['incident-report', 'the outage on Monday'],
  ]);
});

test('review forks, and its example is an answer that /review accepts', async () => {
  expect(await createWorld().json(['plan', '--json', '$review'], { bundled: true })).toMatchObject({
    fork: true,
  });
  const example = /```json\n([^]*?)```/.exec(read('review/SKILL.md'))![1]!;
  expect(parseReview(example)).toEqual({ ok: true, ...JSON.parse(example) });
});

test('git-worktree tells no repository, a main checkout and a linked one apart', async () => {
  const world = createWorld({}, { git: false, projectName: 'my project' });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
      cwd: world.project,
      env: world.env,
    });
  const promptIn = async (cwd: string) =>
    (await world.run(['prepare', '--origin', 'model', '--skill', 'git-worktree'], { cwd, bundled: true }))
      .stdout;

  expect((await promptIn('.')).match(/^unavailable$/gm)).toHaveLength(3);
  git('init', '--quiet', '--initial-branch', 'trunk');
  const common = world.pathOf('.git');
  expect(await promptIn('.')).toContain(`\n${world.project}\n${common}\n${common}\n`);
  git('commit', '--quiet', '--allow-empty', '--message', 'Start');
  git('worktree', 'add', '--quiet', '-b', 'worktree/fix', '.worktrees/fix', 'HEAD');
  const linked = await promptIn('.worktrees/fix');
  expect(linked).toContain(`\n${common}/worktrees/fix\n${common}\n`);
  expect(linked).toContain('\nworktree/fix\n');
});

test('the outline of analyze-log reads a real log, torn end included, and quotes no prompt', async () => {
  const talk = await startTalk({}, [call('Skill', { name: 'absent' }), { text: 'Sorry.' }]);
  await talk.run('The password is swordfish.');
  const types = talk.records().map(({ type }) => type);
  fs.appendFileSync(talk.fileOf('log.jsonl'), '{"type":"pro');
  const script = path.join(SKILLS, 'analyze-log/scripts/outline.mjs');
  const outline = execFileSync(process.execPath, [script, talk.fileOf('log.jsonl')], { encoding: 'utf8' });
  const rows = outline.split('\n').slice(1, -1);
  expect(rows.map((row) => row.split('\t')[3])).toEqual([...types, 'unreadable']);
  expect(outline).toMatch(/^\d+\t\d+\.\d\t\d+\tresult\t.*"isError":true/m);
  expect(outline).not.toContain('swordfish');
});

test('each link of the example whiteboard is recorded at both ends', () => {
  const { type, elements } = JSON.parse(read('shared-whiteboard/example.excalidraw'));
  expect(type).toBe('excalidraw');
  expect(new Set(elements.map(({ id }) => id)).size).toBe(elements.length);
  const held = elements.flatMap(({ id, boundElements }) =>
    boundElements.map((bound) => `${bound.type} ${bound.id} on ${id}`),
  );
  const holding = elements.flatMap((each) =>
    [each.containerId, each.startBinding?.elementId, each.endBinding?.elementId]
      .filter(Boolean)
      .map((target) => `${each.type} ${each.id} on ${target}`),
  );
  expect(held).toHaveLength(5);
  expect(held.sort()).toEqual(holding.sort());
});

// A template must stand alone, so these parts are copies.
test.each([
  [/\/\* Base:[^]*End of base/, Object.keys(ATTACHED)],
  [/\/\/ Helpers:[^]*End of helpers/, ['artifact-dashboard', 'artifact-data-table']],
])('the templates agree on %s', (part, names) => {
  expect(new Set(names.map((name) => part.exec(read(`${name}/template.html`))![0])).size).toBe(1);
});
