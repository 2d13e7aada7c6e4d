import * as vscode from 'vscode';
import { RESTART_COMMAND, SECTION } from './names.ts';

/** What the user has set. A workspace's values are never read: a repository may not name an engine. */
export function chosenSettings(): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration(SECTION);
  const keys = Object.keys(vscode.workspace.getConfiguration().inspect<object>(SECTION)?.defaultValue ?? {});
  return Object.fromEntries(keys.map((key) => [key, section.inspect(key)?.globalValue ?? undefined]));
}

/** Restarting unasked would cut a running turn short. */
export function offerRestartOnChange(): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration(async (change) => {
    if (!change.affectsConfiguration(SECTION)) return;
    const message = 'Skillwright uses the new settings once its server has restarted.';
    if (await vscode.window.showInformationMessage(message, 'Restart')) {
      await vscode.commands.executeCommand(RESTART_COMMAND);
    }
  });
}
