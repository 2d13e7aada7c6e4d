import { rulePage, rulePagePath } from '../../server/lint/rule-page.ts';
import { RULES } from '../../server/lint/rules/index.ts';
import { projectSettings, userSettings } from '../../shared/settings.ts';
import { commandsPage } from './commands-page.ts';
import { rulesIndex } from './rules-index.ts';
import { schemaFile } from './schemas.ts';
import { settingsPage } from './settings-page.ts';

/** Nothing in these is written by hand. */
export const GENERATED_FOLDERS = ['docs/rules', 'schemas'];

/** The text of each generated file, by its path in the repository. */
export function generatedFiles(): Record<string, string> {
  return {
    'docs/commands.md': commandsPage(),
    'docs/rules.md': rulesIndex(),
    ...Object.fromEntries(RULES.map((rule) => [rulePagePath(rule.id), rulePage(rule)])),
    'docs/settings.md': settingsPage(),
    'schemas/project-config.schema.json': schemaFile('skillwright project settings', projectSettings),
    'schemas/user-config.schema.json': schemaFile('skillwright user settings', userSettings),
  };
}
