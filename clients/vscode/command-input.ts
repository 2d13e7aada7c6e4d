import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { Question } from '../../shared/commands/menu.ts';
import { guideOf } from './guide.ts';
import { SECTION } from './names.ts';
import { SkillItem } from './skills-tree.ts';

type Input = Record<string, unknown>;

/**
 * The one object that a command takes; undefined where the user cancels.
 * `given` comes from a code action, a key binding, a menu or a row of the tree. The palette gives nothing.
 */
export async function inputFor(
  client: LanguageClient,
  command: string,
  given: unknown,
): Promise<Input | undefined> {
  const input = { ...placeOf(given) };
  const menu = guideOf(client)?.commands ?? [];
  const questions = menu.find(({ name }) => `${SECTION}.${name}` === command)?.questions ?? [];
  for (const question of questions) {
    if (given instanceof SkillItem && question.holds === 'skill') input[question.key] = given.skill.name;
    const isLeftToCaller = question.key === 'uri' || question.isOptional;
    if (isLeftToCaller ? given !== undefined : question.key in input) continue;
    const answer = await ask(question, input.uri);
    if (answer === undefined || (answer === '' && !question.isOptional)) return undefined;
    input[question.key] = answer;
  }
  return input;
}

function placeOf(given: unknown): Input {
  if (given instanceof SkillItem) return { uri: given.skill.uri };
  const editor = vscode.window.activeTextEditor;
  const cursor =
    editor?.document.uri.scheme === 'file'
      ? { uri: editor.document.uri.toString(), line: editor.selection.active.line }
      : undefined;
  if (given instanceof vscode.Uri)
    return cursor?.uri === given.toString() ? cursor : { uri: given.toString() };
  const input = given as Input | undefined;
  return input?.uri === undefined ? { ...cursor, ...input } : input;
}

async function ask({ prompt, holds }: Question, uri: unknown): Promise<string | undefined> {
  if (holds === 'text') return vscode.window.showInputBox({ prompt, ignoreFocusOut: true });
  if (holds === 'folder') {
    const options = { title: prompt, canSelectFiles: false, canSelectFolders: true };
    return (await vscode.window.showOpenDialog(options))?.[0]?.toString();
  }
  const { skills } = await vscode.commands.executeCommand<{
    skills: { name: string; description: string }[];
  }>(`${SECTION}.list`, { uri });
  const items = skills.map(({ name, description }) => ({ label: name, description }));
  return (await vscode.window.showQuickPick(items, { placeHolder: prompt, matchOnDescription: true }))?.label;
}
