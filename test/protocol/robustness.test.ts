import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-jsonrpc/node';
import { PROFILES, startEditor } from '../support/editor.ts';
import { shareEditor } from '../support/shared-editor.ts';
import { fileOf, onName, ROOT } from '../support/skill-files.ts';
import { createWorld, skill, skillsIn } from '../support/world.ts';

const REQUESTS = [
  'hover',
  'completion',
  'definition',
  'references',
  'documentHighlight',
  'prepareRename',
  'rename',
  'prepareCallHierarchy',
  'documentSymbol',
  'documentLink',
  'foldingRange',
  'semanticTokens/full',
  'codeLens',
  'codeAction',
];
const PARAMS = { newName: 'renamed', context: { diagnostics: [], includeDeclaration: true } };
const A = fileOf('a');

describe.each(PROFILES)('in %s', (profile) => {
  const open = shareEditor(profile);

  test("every request is silent on Markdown that is no skill's", async () => {
    const user = await open({
      [A]: skill('a'),
      'docs/notes.md': `---\nname: a\n---\n# Title\n\n!$‸a [x](../${A})\n`,
    });
    for (const method of REQUESTS) {
      const answer = await user.ask(method, PARAMS);
      expect(answer?.data ?? answer ?? [], method).toEqual([]);
    }
  });

  test('a cancelled request gets its one answer, and the next is served', async () => {
    const user = await open({ [A]: onName(skill('a')), ...skillsIn(ROOT, { b: '!$a' }) });
    const params = { ...user.at(A), position: { line: 1, character: 6 }, ...PARAMS };
    const outcomes = ['references', 'rename', 'prepareCallHierarchy'].map((method) => {
      const cancel = new CancellationTokenSource();
      const answer = user.connection.sendRequest(`textDocument/${method}`, params, cancel.token);
      cancel.cancel();
      return answer.then(Boolean, ({ code }) => code === -32800);
    });
    expect(await Promise.all(outcomes)).toEqual([true, true, true]);
    await user.connection.sendNotification('$/cancelRequest', { id: 987_654 });
    expect(await user.ask('references', PARAMS)).toHaveLength(2);
    expect(user.world.exists(A)).toBe(true);
  });
});

describe('half-typed text', () => {
  const open = shareEditor('vscode');
  const PIECES = [
    '---\n',
    'name: ',
    'a',
    'b',
    'arguments: ',
    '[',
    ']',
    '(',
    ')',
    'hooks:\n',
    '  ',
    '- ',
    '&x ',
    '*x',
    '"',
    '\n',
    '\r\n',
    '\r',
    '!$',
    '$',
    '${',
    '/',
    '#',
    '# ',
    '`',
    '```',
    '!',
    ' -- ',
    '../',
    'x.md',
    '😀',
    '%',
    '\\',
    ': ',
    '<!--',
  ];

  test('fails no request, wherever the cursor is', async () => {
    const user = await open({ ...skillsIn(ROOT, { a: '', b: '!$a' }), [`${ROOT}/a/x.md`]: '# X' });
    const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(''));
    const lead = fc.constantFrom('', '---\n', '---\nname: a\n', skill('a', '', 'arguments: [b]'));
    const answersAll = async (...parts: string[]) => {
      await user.type(A, `${parts[0]}${parts[1]}‸${parts[2]}‸${parts[3]}`);
      // A rename may be refused.
      const refused = (error: { code: number }) => expect(error.code, String(error)).toBe(-32803);
      await Promise.all(REQUESTS.map((method) => user.ask(method, PARAMS).catch(refused)));
    };
    await fc.assert(fc.asyncProperty(lead, text, text, text, answersAll), { seed: 5, numRuns: 150 });
  });
});

describe('while a large workspace is read', () => {
  /** The server is held until it has been sent the folder and all that `send` sends. */
  async function meanwhile<Sent>(send: (editor: Awaited<ReturnType<typeof startEditor>>) => Sent) {
    const many = Object.fromEntries(Array.from({ length: 600 }, (_, index) => [`other-${index}`, '']));
    const world = createWorld({
      ...skillsIn(ROOT, { ...many, a: '', near: '' }),
      ...skillsIn('.claude/skills', { nearly: '' }),
    });
    const editor = await startEditor(world, { folders: [] });
    editor.server.kill('SIGSTOP');
    const event = { added: [{ name: 'large', uri: world.uriOf('.') }], removed: [] };
    await editor.connection.sendNotification('workspace/didChangeWorkspaceFolders', { event });
    await editor.type(A, skill('a', '!$near‸'));
    const sent = send(editor);
    await editor.connection.sendNotification('$/setTrace', { value: 'off' });
    editor.server.kill('SIGCONT');
    return { world, editor, sent };
  }

  test('a request that waits for it can be cancelled', async () => {
    const { sent } = await meanwhile(({ connection }) => {
      const cancel = new CancellationTokenSource();
      const answer = connection.sendRequest('workspace/symbol', { query: '' }, cancel.token);
      cancel.cancel();
      return answer;
    });
    await expect(sent).rejects.toMatchObject({ code: -32800 });
  });

  test('a neighbour is completed and found, and later every skill', async () => {
    const { world, editor, sent } = await meanwhile(({ request, at }) =>
      Promise.all(['completion', 'definition'].map((method) => request(`textDocument/${method}`, at(A)))),
    );
    expect(await sent).toMatchObject([
      { isIncomplete: true, items: [{ label: 'near' }] },
      [{ uri: world.uriOf(fileOf('near')) }],
    ]);
    await editor.execute('list');
    const later = await editor.request('textDocument/completion', editor.at(A));
    expect(later).toMatchObject({ isIncomplete: false, items: [{ label: 'near' }, { label: 'nearly' }] });
  });
});

test('each workspace folder has references of its own, and they share the skills at home', async () => {
  const user = { '.agents/skills/user/SKILL.md': skill('user', '!$shared') };
  const below = (top: string) => Object.entries(user).map(([name, text]) => [`${top}/${name}`, text]);
  const world = createWorld(
    {
      ...Object.fromEntries([...below('one'), ...below('two')]),
      ...skillsIn('~/.agents/skills', { shared: '' }),
    },
    { git: false },
  );
  const editor = await startEditor(world, { folders: ['one', 'two'] });
  const file = `two/${fileOf('user')}`;
  await editor.type(file, skill('user', '!$‸shared'));
  expect(await editor.request('textDocument/references', { ...editor.at(file), context: {} })).toMatchObject([
    { uri: world.uriOf(file) },
  ]);
  expect(await editor.request('workspace/symbol', { query: '' })).toHaveLength(3);
  // A skill at home is renamed for all of them.
  const { documentChanges } = await editor.request<{ documentChanges: object[] }>('textDocument/rename', {
    ...editor.at(file),
    newName: 'common',
  });
  for (const top of ['one', 'two'])
    expect(documentChanges).toContainEqual(
      expect.objectContaining({
        textDocument: expect.objectContaining({ uri: world.uriOf(`${top}/${fileOf('user')}`) }),
      }),
    );
});

test("renaming a project's skill leaves the skills at home alone, and says so", async () => {
  const world = createWorld(skillsIn('~/.agents/skills', { everywhere: '!$a' }));
  const editor = await startEditor(world);
  world.write({ [A]: skill('a') });
  await editor.type(A, onName(skill('a')));
  const edit = await editor.request('textDocument/rename', { ...editor.at(A), newName: 'b' });
  expect(JSON.stringify(edit)).not.toContain('everywhere');
  expect(editor.messages.join()).toContain('~/.agents/skills/everywhere/SKILL.md');
});

test('a lone file is completed and navigated at once', async () => {
  const world = createWorld(skillsIn('skills', { a: '', b: '' }), { git: false });
  const editor = await startEditor(world, { folders: [] });
  await editor.type('skills/a/SKILL.md', skill('a', '!$‸b'));
  const ask = (method: string) => editor.request(`textDocument/${method}`, editor.at('skills/a/SKILL.md'));
  expect(await ask('completion')).toMatchObject({ items: [{ label: 'b' }] });
  expect(await ask('definition')).toMatchObject([{ uri: world.uriOf('skills/b/SKILL.md') }]);
});

test('malformed messages and odd documents leave the server running', async () => {
  const world = createWorld(skillsIn(ROOT, { a: '' }));
  const editor = await startEditor(world);
  for (const body of [
    '{"jsonrpc": "2.0", "id": ',
    'null',
    '[]',
    '7',
    '{"id": "x"}',
    '{"method": 3}',
    '{"method": "$/cancelRequest"}',
  ])
    editor.server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  await expect(editor.request('textDocument/noSuchThing', {})).rejects.toMatchObject({ code: -32601 });
  await expect(editor.request('textDocument/rename', {})).rejects.toThrow('rename');
  const far = { line: 9999, character: 9999 };
  for (const uri of ['untitled:SKILL.md', world.uriOf(fileOf('gone')), world.uriOf(A)])
    expect(await editor.request('textDocument/hover', { textDocument: { uri }, position: far })).toBeNull();
  expect(await editor.execute('list')).toMatchObject({ skills: [{ name: 'a' }] });
});
