import { CodeActionKind, type CodeAction } from 'vscode-languageserver';

/** VS Code leaves `source.*` kinds out of its light bulb, and a code action is the one button that all editors have. */
export function commandAction(
  title: string,
  command: string,
  input: object,
  kind: CodeActionKind = CodeActionKind.QuickFix,
): CodeAction {
  return { title, kind, command: { title, command, arguments: [input] } };
}
