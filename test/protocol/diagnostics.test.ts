import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { PROFILES, startEditor } from '../support/editor.ts';
import { createWorld, skill, skillsIn } from '../support/world.ts';

const A = '.agents/skills/a/SKILL.md';
const B = '.agents/skills/b/SKILL.md';
const C = '.agents/skills/c/SKILL.md';

describe.each(PROFILES)('in %s', (profile) => {
  test('an unsaved edit that closes a cycle marks every member, and undoing it clears them', async () => {
    const world = createWorld(skillsIn('.agents/skills', { a: '!$b', b: '!$c', c: 'Done.' }));
    const editor = await startEditor(world, { profile });
    await editor.type(C, skill('c', '!$a'));
    await expect.poll(() => [A, B, C].flatMap(editor.rules)).toEqual(Array(3).fill('attachment-cycle'));
    expect(editor.diagnostics(A)![0]!.message).toContain('a → b → c → a');

    await editor.close(C);
    await expect.poll(() => [A, B, C].map(editor.rules)).toEqual([[], [], []]);
  });

  test('positions count UTF-16 units, after emoji and CRLF, in a folder with blanks and accents', async () => {
    const world = createWorld({}, { projectName: 'mön projet' });
    const editor = await startEditor(world, { profile });
    await editor.type(A, skill('a', '😀 !$nope').replaceAll('\n', '\r\n'));
    const range = { start: { line: 5, character: 3 }, end: { line: 5, character: 9 } };
    await expect.poll(() => editor.diagnostics(A)).toMatchObject([{ code: 'attachment-missing', range }]);
  });
});

test('nothing is called missing while the index is being built', async () => {
  const others = Object.fromEntries(Array.from({ length: 400 }, (_, index) => [`other-${index}`, 'Do it.']));
  const world = createWorld(skillsIn('.agents/skills', { a: '!$zebra', ...others, zebra: 'Do it.' }));
  const editor = await startEditor(world);
  await editor.type(A);
  await editor.execute('list');
  await editor.type(A, skill('a', '!$zebra !$gone'));
  await expect.poll(() => editor.rules(A)).toEqual(['attachment-missing']);
  expect(JSON.stringify(editor.published)).not.toContain('`zebra`');
});

test.each(['.claude/skills', '~/.agents/skills'])(
  'a root that appears and goes is seen: %s',
  async (root) => {
    const world = createWorld(skillsIn('.agents/skills', { a: '!$b' }));
    const editor = await startEditor(world);
    await editor.type(A);
    for (let round = 0; round < 2; round++) {
      await expect.poll(() => editor.rules(A)).toEqual(['attachment-missing']);
      world.write(skillsIn(root, { b: 'Do it.' }));
      await expect.poll(() => editor.rules(A)).toEqual([]);
      world.write(skillsIn(root, { b: '!$a' }));
      await expect.poll(() => editor.rules(A)).toEqual(['attachment-cycle']);
      world.remove(root.replace('/skills', ''));
    }
  },
);

test('a folder that is moved away takes its findings with it', async () => {
  const world = createWorld(skillsIn('skills', { a: '!$nope' }));
  const editor = await startEditor(world);
  await expect.poll(() => editor.rules('skills/a/SKILL.md')).toEqual(['attachment-missing']);
  fs.renameSync(world.pathOf('skills'), world.pathOf('moved'));
  await expect
    .poll(() => ['skills', 'moved'].map((top) => editor.rules(`${top}/a/SKILL.md`)))
    .toEqual([[], ['attachment-missing']]);
});

test('a skill that was never saved counts', async () => {
  const world = createWorld(skillsIn('.agents/skills', { a: '!$b' }));
  const editor = await startEditor(world);
  await expect.poll(() => editor.rules(A)).toEqual(['attachment-missing']);
  await editor.type(B, skill('b'));
  await expect.poll(() => editor.rules(A)).toEqual([]);
});

test('each workspace folder has a catalog of its own, also one that is added later', async () => {
  const world = createWorld(
    {
      ...skillsIn('one/.agents/skills', { a: '!$b', b: 'Do it.' }),
      ...skillsIn('two/.agents/skills', { a: '!$b' }),
    },
    { git: false },
  );
  const editor = await startEditor(world, { folders: ['one'], profile: 'vscode' });
  const two = [{ name: 'two', uri: world.uriOf('two') }];
  await editor.connection.sendNotification('workspace/didChangeWorkspaceFolders', {
    event: { added: two, removed: [] },
  });
  await expect.poll(() => editor.rules(`two/${A}`)).toEqual(['attachment-missing']);
  expect(editor.rules(`one/${A}`)).toBeUndefined();
  await editor.connection.sendNotification('workspace/didChangeWorkspaceFolders', {
    event: { added: [], removed: two },
  });
  await expect.poll(() => editor.rules(`two/${A}`)).toEqual([]);
});

test.each(['skills', '.agents/skills', '~/.agents/skills'])(
  'a lone file in %s finds its siblings',
  async (root) => {
    const world = createWorld(skillsIn(root, { a: '!$b !$nope', b: 'Do it.' }), { git: false });
    const editor = await startEditor(world, { folders: [] });
    await editor.type(`${root}/a/SKILL.md`);
    await expect.poll(() => editor.diagnostics(`${root}/a/SKILL.md`)).toMatchObject([{ message: /`nope`/ }]);
  },
);

test('a workspace opened through a link is answered under that link', async () => {
  const world = createWorld({
    ...skillsIn('.agents/skills', { a: '!$nope' }),
    '../linked': { link: 'project' },
  });
  const editor = await startEditor(world, { folders: ['../linked'] });
  await expect.poll(() => editor.rules(`../linked/${A}`)).toEqual(['attachment-missing']);
});

test('other Markdown files get no answer', async () => {
  const world = createWorld(skillsIn('.agents/skills', { a: '!$nope' }));
  const editor = await startEditor(world);
  await editor.type('README.md', '---\n‸\n---\n!$nope [x](gone.md)');
  await expect.poll(() => editor.rules(A)).toEqual(['attachment-missing']);
  expect(await editor.request('textDocument/completion', editor.at('README.md'))).toBeNull();
  expect(editor.rules('README.md')).toBeUndefined();
});

test('settings are followed, and broken ones are named', async () => {
  const world = createWorld(skillsIn('.agents/skills', { a: '!$nope' }));
  const editor = await startEditor(world);
  await expect.poll(() => editor.rules(A)).toEqual(['attachment-missing']);
  world.write({ '.skillwright/config.json': '{"externalSkills": ["nope"]}' });
  await expect.poll(() => editor.rules(A)).toEqual([]);
  world.write({ '.skillwright/config.json': '{"roots": "skills"}' });
  await expect.poll(() => editor.messages.join()).toMatch(/config\.json: "roots"/);
});

test('disabling through a command marks the skills that attach it', async () => {
  const world = createWorld(skillsIn('.agents/skills', { a: '!$b', b: 'Do it.' }));
  const editor = await startEditor(world);
  expect(await editor.execute('disable', { name: 'b' })).toEqual({ ok: true, name: 'b', enabled: false });
  await expect.poll(() => editor.rules(A)).toEqual(['attachment-disabled']);
});

test('requests that fail leave the server running', async () => {
  const world = createWorld(skillsIn('.agents/skills', { a: 'Do it.' }));
  const editor = await startEditor(world);
  await expect(editor.request('textDocument/hover', {})).rejects.toThrow('hover');
  await expect(editor.execute('nonsense')).rejects.toThrow('no command');
  await editor.connection.sendNotification('textDocument/didOpen', {});
  expect(await editor.execute('enable', { name: 3 })).toMatchObject({
    ok: false,
    error: { code: 'invalid-input' },
  });
  expect(await editor.execute('list')).toMatchObject({ skills: [{ name: 'a' }] });
});
