import { expect, test } from 'vitest';
import { startEditor } from '../support/editor.ts';
import { fileOf, onName, ROOT } from '../support/skill-files.ts';
import { createWorld, skill, skillsIn } from '../support/world.ts';

const A = fileOf('a');

test('a file is known by any spelling of its URI, but not under another host', async () => {
  const world = createWorld(skillsIn(ROOT, { a: '' }), { projectName: 'é+@ 100%' });
  const editor = await startEditor(world);
  const path = world.uriOf(A).slice('file://'.length);
  const outline = (uri: string) => editor.request('textDocument/documentSymbol', { textDocument: { uri } });
  const others = [path.replace('%C3%A9', '%c3%a9'), path.replace('%C3%A9+@', 'é%2B%40')];
  for (const uri of [`file:${path}`, `FILE://localhost${path}`, ...others.map((each) => `file://${each}`)])
    expect(await outline(uri), uri).toEqual(await outline(world.uriOf(A)));
  expect(await outline(world.uriOf(A))).not.toBeNull();
  expect(await outline(`file:/${path}`)).toBeNull();
});

test('a rename fits the unsaved text of a guide that is open through a link', async () => {
  const world = createWorld({
    ...skillsIn(ROOT, { a: '' }),
    'AGENTS.md': 'Use $a.\n',
    'CLAUDE.md': { link: 'AGENTS.md' },
  });
  const editor = await startEditor(world, { profile: 'vscode' });
  await editor.type('CLAUDE.md', '# Rules\n\nAlways use $a.\n');
  await editor.type(A, onName(skill('a')));
  await editor.applyTextEdits(await editor.request('textDocument/rename', { ...editor.at(A), newName: 'b' }));
  expect(editor.textOf('CLAUDE.md')).toBe('# Rules\n\nAlways use $b.\n');
  expect(editor.buffers.has(world.pathOf('AGENTS.md'))).toBe(false);
});

test('unsaved text still counts once a second buffer of its file is closed', async () => {
  const world = createWorld({
    ...skillsIn(ROOT, { a: '' }),
    '.claude/skills/a': { link: `../../${ROOT}/a` },
  });
  const editor = await startEditor(world);
  await editor.type('.claude/skills/a/SKILL.md');
  await editor.type(A, skill('a', '# Unsaved'));
  await editor.close('.claude/skills/a/SKILL.md');
  expect(JSON.stringify(await editor.request('textDocument/documentSymbol', editor.at(A)))).toContain(
    'Unsaved',
  );
});
