// Reports and transcripts: files that the server writes, and that the user only reads.
import * as vscode from 'vscode';
import type { LanguageClient, ShowDocumentParams, ShowDocumentResult } from 'vscode-languageclient/node';
import { guideOf } from './guide.ts';

const SAVE_DELAY_MS = 500;

function isGenerated(client: LanguageClient, { scheme, path }: vscode.Uri): boolean {
  const guide = guideOf(client);
  return !!guide && scheme === 'file' && path.startsWith(`${vscode.Uri.parse(guide.generatedFolder).path}/`);
}

/** Opens one next to the file that it is about, which it would otherwise hide. Undefined for any other file. */
export function showGenerated(
  client: LanguageClient,
  { uri, takeFocus, selection }: ShowDocumentParams,
): Promise<ShowDocumentResult> | undefined {
  const target = vscode.Uri.parse(uri);
  if (!isGenerated(client, target)) return undefined;
  const { visibleTextEditors, activeTextEditor, showTextDocument } = vscode.window;
  const host =
    visibleTextEditors.find(({ document }) => document.uri.toString() === target.toString()) ??
    visibleTextEditors.find(({ document }) => isGenerated(client, document.uri));
  const shown = showTextDocument(target, {
    viewColumn: host?.viewColumn ?? (activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active),
    preserveFocus: !takeFocus,
    preview: false,
    selection: client.protocol2CodeConverter.asRange(selection),
  });
  return Promise.resolve(shown).then(() => ({ success: true }));
}

/** The server's edits are not the user's to save, and a growing transcript stays in view. */
export function followGenerated(client: LanguageClient): vscode.Disposable {
  const timers = new WeakMap<vscode.TextDocument, NodeJS.Timeout>();
  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges: [change] }) => {
    if (!change || !isGenerated(client, document.uri)) return;
    clearTimeout(timers.get(document));
    timers.set(
      document,
      setTimeout(() => document.isClosed || document.save(), SAVE_DELAY_MS),
    );
    for (const editor of vscode.window.visibleTextEditors) {
      const isWatched = editor.document === document && editor !== vscode.window.activeTextEditor;
      if (isWatched && change.rangeOffset > 0)
        editor.revealRange(document.lineAt(document.lineCount - 1).range);
    }
  });
}
