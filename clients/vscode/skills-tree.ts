import path from 'node:path';
import * as vscode from 'vscode';
import { State, type LanguageClient } from 'vscode-languageclient/node';
import {
  SKILL_TREE_REQUEST,
  SKILL_TREE_STALE_NOTIFICATION,
  type SkillFolder,
  type TreeSkill,
} from '../../shared/skill-tree.ts';
import { DISABLED_SKILL, ENABLED_SKILL } from './names.ts';

/** Typing in a skill makes the tree stale at each key. */
const REFRESH_DELAY_MS = 300;

export class SkillItem extends vscode.TreeItem {
  readonly skill: TreeSkill;

  constructor(skill: TreeSkill) {
    super(skill.name);
    this.skill = skill;
    // The row takes the colour and count of the file's problems.
    this.resourceUri = vscode.Uri.parse(skill.uri);
    this.description = skill.enabled ? skill.description.replaceAll(/\s+/g, ' ') : 'disabled';
    this.tooltip = skill.description;
    this.iconPath = new vscode.ThemeIcon(skill.enabled ? 'symbol-event' : 'circle-slash');
    this.contextValue = skill.enabled ? ENABLED_SKILL : DISABLED_SKILL;
    this.command = { title: 'Open', command: 'vscode.open', arguments: [this.resourceUri] };
  }
}

class Group extends vscode.TreeItem {
  readonly children: vscode.TreeItem[];

  constructor(label: string, children: vscode.TreeItem[]) {
    super(label, vscode.TreeItemCollapsibleState.Expanded);
    this.children = children;
  }
}

function groupsByOrigin({ skills }: SkillFolder): Group[] {
  return [...new Set(skills.map(({ origin }) => origin))]
    .sort((a, b) => Number(b.startsWith('local')) - Number(a.startsWith('local')) || a.localeCompare(b))
    .map((origin) => {
      const members = skills.filter((skill) => skill.origin === origin);
      return new Group(
        origin,
        members.map((skill) => new SkillItem(skill)),
      );
    });
}

/** The catalog of each workspace, by origin. */
export class SkillsTree implements vscode.TreeDataProvider<vscode.TreeItem> {
  readonly #client: LanguageClient;
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.#changed.event;

  constructor(client: LanguageClient) {
    this.#client = client;
    const refresh = (): void => void setTimeout(() => this.#changed.fire(), REFRESH_DELAY_MS);
    client.onNotification(SKILL_TREE_STALE_NOTIFICATION, refresh);
    client.onDidChangeState(({ newState }) => newState === State.Running && refresh());
  }

  getTreeItem(item: vscode.TreeItem): vscode.TreeItem {
    return item;
  }

  async getChildren(parent?: vscode.TreeItem): Promise<vscode.TreeItem[]> {
    if (parent) return parent instanceof Group ? parent.children : [];
    const folders = await this.#client.sendRequest<SkillFolder[]>(SKILL_TREE_REQUEST);
    if (folders.length <= 1) return folders.flatMap(groupsByOrigin);
    return folders.map(
      (folder) => new Group(path.basename(vscode.Uri.parse(folder.uri).fsPath), groupsByOrigin(folder)),
    );
  }
}
