import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, onTestFinished } from 'vitest';
import type { CodeAction, Location, Range, WorkspaceEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CURSOR, startEditor, type Profile } from './editor.ts';
import { createWorld, type Tree, type World } from './world.ts';

/**
 * One server for all the tests of a `describe`. Each call of the result gives it a new workspace folder,
 * whose name has a blank and an accent. A text that holds `‸` is opened, and two of them mark a selection.
 */
export function shareEditor(profile: Profile, initializationOptions = {}) {
  let world: World;
  let started: ReturnType<typeof startEditor> | undefined;
  let stop = () => {};
  afterAll(() => stop());

  function start() {
    const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-test-')));
    const stage = {
      home,
      command: world.command,
      env: { ...world.env, HOME: home },
      pathOf: (name: string) => world.pathOf(name),
      uriOf: (name: string) => world.uriOf(name),
      read: (name: string) => world.read(name),
    };
    const atEnd = (kill: () => void) => {
      stop = () => {
        kill();
        fs.rmSync(home, { recursive: true });
      };
    };
    return startEditor(stage, { profile, folders: [], initializationOptions, atEnd });
  }

  return async (tree: Tree) => {
    const marked = Object.entries(tree).filter(
      (entry): entry is [string, string] => typeof entry[1] === 'string' && entry[1].includes(CURSOR),
    );
    const unmarked = marked.map(([name, text]) => [name, text.replaceAll(CURSOR, '')]);
    world = createWorld({ ...tree, ...Object.fromEntries(unmarked) }, { projectName: 'mön projet' });
    const editor = await (started ??= start());
    const folders = [{ name: 'project', uri: world.uriOf('.') }];
    const changeFolders = (added: object[], removed: object[]) =>
      editor.connection.sendNotification('workspace/didChangeWorkspaceFolders', {
        event: { added, removed },
      });
    await changeFolders(folders, []);
    onTestFinished(async () => {
      for (const file of editor.buffers.keys()) await editor.close(file);
      await changeFolders([], folders);
    });
    editor.messages.length = 0;
    const user = userOf(editor, world, profile);
    for (const [name, text] of marked) await user.type(name, text);
    // Answered only once the folder has been indexed.
    await editor.execute('list', { uri: world.uriOf('AGENTS.md') });
    return user;
  };
}

export type User = ReturnType<typeof userOf>;

/** Does with the server's answers what the real editor of that profile does. */
function userOf(editor: Awaited<ReturnType<typeof startEditor>>, world: World, profile: Profile) {
  const { buffers, connection } = editor;
  const shown: string[] = [];
  let focus: { textDocument: { uri: string }; range: Range };
  const nameOf = (uri: string) => path.relative(world.project, fileURLToPath(uri));
  connection.onRequest('window/showDocument', ({ uri }: { uri: string }) => {
    shown.push(nameOf(uri));
    return { success: true };
  });

  const documentOf = (name: string) =>
    TextDocument.create('', '', 0, editor.textOf(name).replace(/^\uFEFF/, ''));

  async function type(name: string, marked: string) {
    const [before = '', selected = '', after] = marked.split(CURSOR);
    await editor.type(name, marked.replaceAll(CURSOR, ''));
    const positionAt = (offset: number) => documentOf(name).positionAt(offset);
    const end = positionAt(before.length + (after === undefined ? 0 : selected.length));
    focus = { textDocument: { uri: world.uriOf(name) }, range: { start: positionAt(before.length), end } };
  }

  async function move(from: string, to: string) {
    fs.renameSync(from, to);
    // Helix leaves behind the buffers of a folder.
    const follows = (file: string) =>
      file === from || (profile !== 'helix' && file.startsWith(from + path.sep));
    for (const [file, buffer] of [...buffers].filter(([each]) => follows(each))) {
      await editor.close(file);
      await editor.type(to + file.slice(from.length), buffer.getText());
    }
  }

  async function apply(edit: WorkspaceEdit | undefined | null) {
    if (edit?.changes) await editor.applyTextEdits({ changes: edit.changes });
    for (const change of edit?.documentChanges ?? []) {
      if ('edits' in change) {
        const name = nameOf(change.textDocument.uri);
        const edits = change.edits.filter((each) => 'newText' in each);
        await editor.type(name, TextDocument.applyEdits(documentOf(name), edits));
      } else if (profile === 'eglot') throw new Error('Eglot cannot create or rename files.');
      else if (change.kind === 'create') world.write({ [nameOf(change.uri)]: '' });
      else if (change.kind === 'rename')
        await move(fileURLToPath(change.oldUri), fileURLToPath(change.newUri));
    }
  }

  // oxlint-disable-next-line typescript/no-explicit-any -- each method has an answer of its own
  const request = (method: string, params: object) => editor.request<any>(method, params);
  const ask = (method: string, more: object = {}) =>
    request(`textDocument/${method}`, { ...focus, position: focus.range.start, ...more });
  const actions = async (only?: string[]): Promise<CodeAction[]> =>
    (await ask('codeAction', { context: { diagnostics: [], only } })) ?? [];
  const textAt = (range: Range, uri = focus.textDocument.uri) => documentOf(nameOf(uri)).getText(range);

  return {
    ...editor,
    world,
    shown,
    nameOf,
    type,
    request,
    /** Sends `textDocument/METHOD` for the place last marked. */
    ask,
    apply,
    move,
    textAt,
    actions,
    /** `path:line text`. */
    describe: ({ uri, range }: Location) => `${nameOf(uri)}:${range.start.line + 1} ${textAt(range, uri)}`,
    async runAction(title: string) {
      const offered = await actions();
      const action = offered.find((each) => each.title === title);
      if (!action) throw new Error(`"${title}" is not among ${offered.map((each) => each.title).join(', ')}`);
      await apply(action.edit);
      if (action.command) await request('workspace/executeCommand', action.command);
    },
    async saveAll() {
      for (const [file, buffer] of buffers) fs.writeFileSync(file, buffer.getText());
      for (const file of buffers.keys())
        await connection.sendNotification('textDocument/didSave', {
          textDocument: { uri: pathToFileURL(file).href },
        });
    },
  };
}
