// The extension's package.json, made from the shared tables when the .vsix is packed.
import * as z from 'zod';
import { description, keywords, license, name, version } from '../../package.json';
import { commandMenu } from '../../shared/commands/menu.ts';
import { COMMAND_PREFIX, type CommandName } from '../../shared/commands/table.ts';
import { userSettings } from '../../shared/settings.ts';
import {
  COMPOSER_LANGUAGE,
  DISABLED_SKILL,
  ENABLED_SKILL,
  RESTART_COMMAND,
  SECTION,
  SKILLS_VIEW,
} from './names.ts';

const TITLE = 'Skillwright';
const REPORT_LANGUAGE = 'skillwright-report';
const IN_COMPOSER = `resourceLangId == ${COMPOSER_LANGUAGE}`;
const IN_SKILL = 'resourceFilename == SKILL.md';
const IN_TREE = `view == ${SKILLS_VIEW}`;

const ICONS: Partial<Record<CommandName, string>> = {
  send: 'send',
  stop: 'debug-stop',
  showPrompt: 'eye',
  compose: 'play',
  newSkill: 'add',
  enable: 'check',
  disable: 'circle-slash',
};

const item = (command: CommandName, when: string, group: string): object => ({
  command: COMMAND_PREFIX + command,
  when,
  group,
});

const menus = {
  'editor/title': [
    item('send', IN_COMPOSER, 'navigation@1'),
    item('stop', IN_COMPOSER, 'navigation@2'),
    item('compose', IN_SKILL, 'navigation@1'),
    item('showPrompt', `${IN_COMPOSER} || ${IN_SKILL}`, 'navigation@3'),
    {
      command: 'markdown.showPreviewToSide',
      when: `resourceLangId == ${REPORT_LANGUAGE}`,
      group: 'navigation',
    },
  ],
  'view/title': [item('newSkill', IN_TREE, 'navigation')],
  'view/item/context': [
    item('compose', `${IN_TREE} && viewItem == ${ENABLED_SKILL}`, 'inline@1'),
    item('disable', `${IN_TREE} && viewItem == ${ENABLED_SKILL}`, 'inline@2'),
    item('enable', `${IN_TREE} && viewItem == ${DISABLED_SKILL}`, 'inline'),
  ],
  commandPalette: commandMenu()
    .filter(({ takesLine }) => takesLine)
    .map((entry) => ({ command: COMMAND_PREFIX + entry.name, when: 'editorIsOpen' })),
};

/** The user's settings, each of `machine` scope so that no workspace can set it. */
function configuration(): object {
  const settings = userSettings.omit({ $schema: true, version: true });
  const { properties = {} } = z.toJSONSchema(settings, { target: 'draft-7', io: 'input' });
  const entries = Object.entries(properties).map(([key, schema]) => [
    `${SECTION}.${key}`,
    { ...(schema as object), scope: 'machine' },
  ]);
  return { title: TITLE, properties: Object.fromEntries(entries) };
}

export const manifest = {
  name,
  displayName: TITLE,
  publisher: name,
  description,
  version,
  license,
  keywords,
  categories: ['Programming Languages', 'Linters'],
  engines: { vscode: '^1.106.0' },
  main: './extension.cjs',
  extensionKind: ['workspace'],
  activationEvents: ['onLanguage:markdown', 'onLanguage:skill', 'workspaceContains:**/SKILL.md'],
  capabilities: {
    untrustedWorkspaces: {
      supported: 'limited',
      description: 'Editing and linting work. No injection, hook or agent is run.',
    },
    virtualWorkspaces: false,
  },
  contributes: {
    commands: [
      ...commandMenu().map((entry) => ({
        command: COMMAND_PREFIX + entry.name,
        title: entry.title,
        category: TITLE,
        icon: entry.name in ICONS ? `$(${ICONS[entry.name as CommandName]})` : undefined,
      })),
      { command: RESTART_COMMAND, title: 'Restart server', category: TITLE },
    ],
    menus,
    keybindings: [
      {
        command: `${COMMAND_PREFIX}send`,
        key: 'ctrl+enter',
        mac: 'cmd+enter',
        when: `editorTextFocus && editorLangId == ${COMPOSER_LANGUAGE}`,
      },
    ],
    languages: [
      {
        id: COMPOSER_LANGUAGE,
        aliases: ['Skill composer'],
        filenamePatterns: ['*.compose.md'],
        configuration: './composer.language.json',
      },
      // Not Markdown, so that no formatter moves the lines of a transcript when it is saved.
      {
        id: REPORT_LANGUAGE,
        aliases: ['Skillwright report'],
        filenamePatterns: ['**/skillwright/reports/**/*.md', '**/skillwright/conversations/**/*.md'],
      },
    ],
    grammars: [
      {
        language: COMPOSER_LANGUAGE,
        scopeName: 'text.html.markdown.composer',
        path: './composer.tmLanguage.json',
      },
      { language: REPORT_LANGUAGE, scopeName: 'text.html.markdown.report', path: './report.tmLanguage.json' },
    ],
    configuration: configuration(),
    configurationDefaults: {
      [`[${COMPOSER_LANGUAGE}]`]: { 'editor.wordWrap': 'on', 'editor.wordBasedSuggestions': 'off' },
      [`[${REPORT_LANGUAGE}]`]: {
        'editor.wordWrap': 'on',
        'editor.lineNumbers': 'off',
        'editor.minimap.enabled': false,
      },
    },
    jsonValidation: [
      { fileMatch: '**/.skillwright/config.json', url: './schemas/project-config.schema.json' },
      { fileMatch: '**/skillwright/config.json', url: './schemas/user-config.schema.json' },
    ],
    views: { explorer: [{ id: SKILLS_VIEW, name: 'Skills', icon: '$(symbol-event)' }] },
    viewsWelcome: [
      {
        view: SKILLS_VIEW,
        contents: `There are no skills yet.\n[New skill](command:${COMMAND_PREFIX}newSkill)`,
      },
    ],
  },
};
