import * as vscode from 'vscode';
import { LanguageClient, TransportKind, type ServerOptions } from 'vscode-languageclient/node';
import { EDITOR_SETTINGS_VARIABLE } from '../../shared/editor-settings.ts';
import type { InitializationOptions } from '../../shared/protocol.ts';
import { inputFor } from './command-input.ts';
import { followGenerated, showGenerated } from './generated-files.ts';
import { RESTART_COMMAND, SECTION, SKILLS_VIEW } from './names.ts';
import { chosenSettings, offerRestartOnChange } from './settings.ts';
import { SkillsTree } from './skills-tree.ts';

/** By name, as VS Code gives these files several language ids. */
const DOCUMENTS = ['**/*.{md,MD}', '**/hooks.json', '**/.*-plugin/plugin.json', '**/agents/openai.yaml'];

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  // A module runs on the editor's own Node.js.
  const server = {
    module: context.asAbsolutePath('dist/skillwright.cjs'),
    args: ['lsp'],
    transport: TransportKind.stdio,
    get options() {
      return { env: { [EDITOR_SETTINGS_VARIABLE]: JSON.stringify(chosenSettings()) } };
    },
  } satisfies ServerOptions;

  const started: LanguageClient = new LanguageClient(SECTION, 'Skillwright', server, {
    documentSelector: DOCUMENTS.map((pattern) => ({ scheme: 'file', pattern })),
    initializationOptions: (): InitializationOptions => ({
      restricted: !vscode.workspace.isTrusted,
      movesFirst: true,
    }),
    middleware: {
      async executeCommand(command, [given], next) {
        const input = await inputFor(started, command, given);
        return input && next(command, [input]);
      },
      window: {
        showDocument: (params, token, next) => showGenerated(started, params) ?? next(params, token),
      },
    },
  });
  client = started;

  const restart = (): Promise<void> => (started.isRunning() ? started.restart() : started.start());
  context.subscriptions.push(
    vscode.window.registerTreeDataProvider(SKILLS_VIEW, new SkillsTree(started)),
    vscode.commands.registerCommand(RESTART_COMMAND, restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    offerRestartOnChange(),
    followGenerated(started),
  );
  await started.start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
