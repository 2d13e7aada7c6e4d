import { setTimeout } from 'node:timers/promises';
import type { TextEdit } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { FollowedFile, Follower } from '../../conversation/screen.ts';
import type { Session } from '../session.ts';
import { serialised } from '../slices.ts';

/** Each edit is a step of undo, and VS Code takes tens of milliseconds over one. */
const EDIT_INTERVAL_MILLISECONDS = 200;

/** After this long, the editor has told us of all our edits. */
const LAG_MILLISECONDS = 1500;

/** Appends a growing file to its buffer, in whole lines, one edit at a time. */
export function followFile(session: Session, source: FollowedFile, path: string): Follower {
  const { buffers, connection, uris } = session;
  const isOurs = ({ uri }: TextDocument): boolean => uris.pathOf(uri) === path;
  let buffer = buffers.all().find(isOurs);
  /** What the buffer has been given. Our copy of the buffer lags behind it. */
  let sent: { length: number; line: number; at: number } | undefined;

  const nextEdit = (open: TextDocument, text: string): TextEdit => {
    const end = { line: open.lineCount - 1, character: 0 };
    const held = open.getText();
    if (sent) {
      // Lines that the user has added or removed are taken into account once the copy can be believed.
      const isCurrent = performance.now() - sent.at > LAG_MILLISECONDS && held.endsWith('\n');
      // Neovim leaves an empty line of its own after what is added at the end.
      const surplus = Math.max(lineEndsBefore(held, held.length) - lineEndsBefore(text, sent.length), 0);
      const at = { line: isCurrent ? end.line - surplus : sent.line, character: 0 };
      return { range: { start: at, end: at }, newText: text.slice(sent.length) };
    }
    return held.endsWith('\n') && text.startsWith(held)
      ? { range: { start: end, end }, newText: text.slice(held.length) }
      : { range: { start: { line: 0, character: 0 }, end: open.positionAt(held.length) }, newText: text };
  };

  const update = serialised(async () => {
    if (!buffer) return;
    const { text } = source;
    const edit = nextEdit(buffer, text);
    if (edit.newText === '' && sent) return;
    const line = edit.range.start.line + edit.newText.split('\n').length - 1;
    sent = { length: text.length, line, at: performance.now() };
    if (edit.newText === '') return;
    const answer = await connection.workspace
      .applyEdit({ changes: { [buffer.uri]: [edit] } })
      .catch(() => {});
    if (!answer?.applied) sent = undefined;
    await setTimeout(EDIT_INTERVAL_MILLISECONDS);
  });

  const subscriptions = [
    buffers.onDidOpen(({ document }) => {
      if (!isOurs(document)) return;
      [buffer, sent] = [document, undefined];
      void update();
    }),
    buffers.onDidClose(({ document }) => {
      if (document.uri !== buffer?.uri) return;
      buffer = undefined;
      source.save();
    }),
  ];
  return {
    isOpen: () => buffer !== undefined,
    update: () => void update(),
    stop: () => subscriptions.forEach((subscription) => subscription.dispose()),
  };
}

function lineEndsBefore(text: string, end: number): number {
  let count = 0;
  while (text[end - count - 1] === '\n') count++;
  return count;
}
