import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { PROFILES, startEditor, type Profile } from '../support/editor.ts';
import { createWorld, skill, type Tree } from '../support/world.ts';

const ROOT = '.agents/skills';
const DRAFT = 'ask.compose.md';
const one = (name: string, body: string, ...fields: string[]) => ({
  [`${ROOT}/${name}/SKILL.md`]: skill(name, body, ...fields),
});

const SKILLS = {
  ...one('audit', 'Audit.', 'context: fork'),
  ...one('deploy', 'Go. !$base', 'arguments: [service, stage]', 'argument-hint: SERVICE STAGE', 'model: big'),
  ...one('style', 'Be brief.'),
  ...one('base', 'Base.', 'user-invocable: false'),
  [`${ROOT}/style/notes/a b.md`]: 'Notes.\n',
};

async function composer(more: Tree = {}, profile?: Profile) {
  const world = createWorld({ ...SKILLS, [DRAFT]: '', ...more });
  const editor = await startEditor(world, { profile });
  const shown: string[] = [];
  editor.connection.onRequest(
    'window/showDocument',
    ({ uri }) => (shown.push(fileURLToPath(uri)), { success: true }),
  );
  const ask = async (method: string, text: string) => {
    await editor.type(DRAFT, text);
    return editor.request(`textDocument/${method}`, editor.at(DRAFT));
  };
  const act = async (name: string, title: RegExp) => {
    const action = (await editor.actions(name)).find((each) => title.test(each.title));
    if (action.edit) await editor.applyTextEdits(action.edit);
    if (action.command) await editor.request('workspace/executeCommand', action.command);
  };
  const labels = async (text: string) => (await ask('completion', text))?.items.map(({ label }) => label);
  const plan = (input = {}) => editor.execute('plan', { uri: world.uriOf(DRAFT), ...input });
  return { world, editor, shown, ask, act, labels, plan };
}

describe.each(PROFILES)('in %s', (profile) => {
  test('names complete by their place, with a separator', async () => {
    const { ask, labels } = await composer({}, profile);
    expect(await labels('$‸')).toEqual(['audit', 'deploy', 'style']);
    expect(await labels('😀 mind $‸')).toEqual(['deploy', 'style']);
    expect(await labels('old\r\n<!-- skillwright: sent -->\r\n\r\n$a‸')).toEqual(['audit']);
    expect(await labels('"$‸"')).toBeUndefined();
    expect(await labels('```\n$‸')).toBeUndefined();
    expect((await ask('completion', '😀 $st‸')).items[0].textEdit).toEqual({
      range: { start: { line: 0, character: 4 }, end: { line: 0, character: 6 } },
      newText: 'style ',
    });
  });

  test('a completed name never falls back to a namesake, until it is rebound', async () => {
    const { world, editor, labels, act, plan } = await composer({}, profile);
    await labels('$st‸');
    await editor.type(DRAFT, '$style ‸');
    await editor.close(DRAFT);
    world.remove(`${ROOT}/style`);
    world.write({ '~/.agents/skills/style/SKILL.md': skill('style', 'Another.') });
    await editor.type(DRAFT, '$style x');
    await expect.poll(() => editor.diagnostics(DRAFT)?.[0]?.message).toMatch(/unavailable.*Rebind/);

    // Neither asking for completion at the name nor completing another one picks the namesake.
    await labels('$style‸ x');
    await labels('$style x $‸');
    await editor.type(DRAFT, '$st‸yle x $deploy');
    expect(await plan()).toMatchObject({ commands: [], unavailable: ['style'] });

    await act(DRAFT, /^Rebind style to ~/);
    await expect.poll(() => editor.rules(DRAFT)).toEqual([]);
    expect(await plan()).toMatchObject({ commands: ['style'] });
  });
});

test('a binding and a pin both outlast a collision, and the bare name then offers each source', async () => {
  const { world, editor, labels, act, plan } = await composer();
  await labels('$st‸');
  await editor.type(DRAFT, '$st‸yle x');
  world.write({ '~/.agents/skills/style/SKILL.md': skill('style', 'Another.') });
  await expect.poll(async () => (await plan()).commands).toEqual(['local:style']);
  await act(DRAFT, /^Pin in text/);
  expect(editor.textOf(DRAFT)).toMatch(/^\[\$local:style\]\(skill:\/\/local%3Astyle@[0-9a-f]{64}\) x$/);
  expect(await plan({ text: editor.textOf(DRAFT) })).toMatchObject({
    commands: ['local:style'],
    arguments: 'x',
  });

  await editor.type('other.compose.md', 'mind $st‸yle');
  await expect.poll(() => editor.rules('other.compose.md')).toEqual(['unknown-mention']);
  const titles = (await editor.actions('other.compose.md')).map(({ title }) => title);
  expect(titles).toEqual(expect.arrayContaining(['Change to `local:style`', 'Change to `global:style`']));
});

test('addresses complete part by part', async () => {
  const { ask, labels } = await composer();
  expect(await labels('see skill:‸')).toEqual(['skill://']);
  const { newText } = (await ask('completion', 'see skill://sty‸')).items[0].textEdit;
  expect(newText).toMatch(/^style@[0-9a-f]{64}$/);
  expect((await labels(`see skill://${newText}/‸`)).sort()).toEqual(['SKILL.md', 'notes/']);
  expect((await ask('completion', `skill://${newText}/notes/‸`)).items[0].textEdit.newText).toBe('a%20b.md');
});

test('hints show what is still to be typed', async () => {
  const { world, editor, ask } = await composer();
  const hints = async (text: string) => {
    await editor.type(DRAFT, text);
    const range = { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } };
    const found = await editor.request('textDocument/inlayHint', {
      textDocument: { uri: world.uriOf(DRAFT) },
      range,
    });
    return found.map(({ label, position }) => [label, position.character]);
  };
  expect(await hints('$deploy \n')).toEqual([['SERVICE STAGE', 8]]);
  expect(await hints('$deploy "my api"')).toEqual([['[stage]', 16]]);
  expect(await hints('$deploy api prod')).toEqual([]);
  expect(await hints('use $deploy ')).toEqual([]);

  const active = async (text: string) => (await ask('signatureHelp', text))?.activeParameter;
  expect((await ask('signatureHelp', '$deploy ‸')).signatures[0].label).toBe('$deploy [service] [stage]');
  expect(await active('$deploy "my ‸')).toBe(0);
  expect(await active('$deploy "my api" ‸')).toBe(1);
  expect(await active('$deploy a b ‸')).toBeUndefined();
});

test('hover gives the role, source, attachments and policy', async () => {
  const { ask } = await composer();
  const hover = async (text: string) => (await ask('hover', text)).contents.value;
  expect(await hover('$dep‸loy x')).toMatch(
    /deploy\/SKILL\.md[^]*Attaches: `base`[^]*Command[^]*Model: `big`\n/,
  );
  expect(await hover('$style $dep‸loy x')).toContain('ignored in a stack');
  expect(await hover('use $dep‸loy')).toContain('Instruction');
  expect(await hover('use $ba‸se')).toContain('Unavailable');
});

test("the error on a draft is the planner's refusal, and sent drafts are left in peace", async () => {
  const { editor, plan } = await composer(one('broken', '!$absent'));
  await editor.type(DRAFT, '$stile $base\n<!-- skillwright: sent -->\n$style and $broken\n');
  await expect.poll(() => editor.rules(DRAFT)).toEqual(['attachment-missing']);
  const [{ message, range }] = editor.diagnostics(DRAFT)!;
  expect(message).toContain((await plan()).error.message);
  expect(range.start).toEqual({ line: 2, character: 11 });
  expect(await plan({ line: 0 })).toMatchObject({ unavailable: ['base'] });
});

test('Show plan opens a report outside the project, whose rows open their skills', async () => {
  const { world, editor, shown, act } = await composer();
  await editor.type(DRAFT, '$deploy ```<b>api</b>‸');
  await act(DRAFT, /^Show plan/);
  const report = shown[0]!;
  expect(report.startsWith(world.home)).toBe(true);
  expect(world.read(report)).toContain('````text\n```<b>api</b>\n````');
  await editor.type(report, world.read(report).replace('| `base`', '‸| `base`'));
  await act(report, /^Open base/);
  await expect.poll(() => shown[1]).toBe(world.pathOf(`${ROOT}/base/SKILL.md`));
});

test.each([`${ROOT}/style/SKILL.md`, 'skills/loose/SKILL.md'])(
  'Try this skill opens a composer for %s',
  async (file) => {
    const { world, editor, shown, act } = await composer({ 'skills/loose/SKILL.md': skill('loose') });
    await editor.type(file);
    await act(file, /^Try this skill/);
    await expect.poll(() => shown.length).toBe(1);
    const plan = await editor.execute('plan', { uri: world.uriOf(shown[0]!) });
    expect(plan.commands).toEqual([file.split('/').at(-2)]);
    expect(world.read('.skillwright/state/.gitignore')).toBe('*\n');

    world.write({ [shown[0]!]: 'My own words.' });
    await editor.type(shown[0]!);
    await act(file, /^Try this skill/);
    await expect.poll(() => shown.length).toBe(2);
    expect(world.read(shown[0]!)).toBe('My own words.');
    expect(shown[1]).not.toBe(shown[0]);
  },
);
