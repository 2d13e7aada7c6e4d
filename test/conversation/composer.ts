import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { startEditor, type Profile } from '../support/editor.ts';
import type { World } from '../support/world.ts';

export const COMPOSER = 'a.compose.md';
export const SEPARATOR = '<!-- skillwright: sent -->';

/** A promise that the test settles. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}

/** An editor with a composer, which opens what it is shown and makes the edits that it is sent. */
export async function startComposer(world: World, profile: Profile = 'neovim') {
  const editor = await startEditor(world, { profile });
  const shown: string[] = [];
  const edits: { file: string; newText: string }[] = [];
  const questions: { message: string; choices: string[] }[] = [];
  /** What to answer, in turn. With none left, the question is dismissed. */
  const answers: string[] = [];
  const { connection } = editor;
  connection.onRequest('window/workDoneProgress/create', () => null);
  connection.onRequest('window/showDocument', async ({ uri }) => {
    await editor.type(fileURLToPath(uri));
    shown.push(fileURLToPath(uri));
    return { success: true };
  });
  connection.onRequest('workspace/applyEdit', async ({ edit: { changes } }) => {
    for (const [uri, [edit]] of Object.entries<never[]>(changes)) {
      const file = fileURLToPath(uri);
      await editor.type(
        file,
        TextDocument.applyEdits(TextDocument.create(uri, '', 0, editor.textOf(file)), [edit!]),
      );
      edits.push({ file, newText: edit!['newText'] });
    }
    return { applied: true };
  });
  if (profile !== 'helix') {
    connection.onRequest('window/showMessageRequest', ({ message, actions }) => {
      questions.push({ message, choices: actions.map(({ title }) => title) });
      const title = answers.shift();
      return title ? { title } : null;
    });
  }
  await editor.type(COMPOSER, '');
  const text = () => editor.textOf(COMPOSER);
  const uri = world.uriOf(COMPOSER);

  const titles = async (name = COMPOSER) =>
    ((await editor.actions(name)) as { title: string }[]).map(({ title }) => title);
  return {
    ...editor,
    shown,
    edits,
    questions,
    answers,
    text,
    titles,
    /** Types a draft at the end, sends it, and waits for its separator. */
    async send(draft: string) {
      await editor.type(COMPOSER, `${text()}${draft}‸`);
      const result = await editor.execute('send', { uri });
      await expect.poll(text).toMatch(/-->\r?\n\r?\n$/);
      return result;
    },
    async save(name: string) {
      world.write({ [name]: editor.textOf(name) });
      await connection.sendNotification('textDocument/didSave', { textDocument: { uri: world.uriOf(name) } });
    },
    /** Runs the code action at the cursor whose title starts so. */
    async choose(title: string, name = COMPOSER) {
      const offered = (await editor.actions(name)) as { title: string; command: object }[];
      return editor.request(
        'workspace/executeCommand',
        offered.find((each) => each.title.startsWith(title))!.command,
      );
    },
    /** Waits until nothing is running. */
    idle: () => expect.poll(titles).not.toContain('Stop'),
  };
}
