import type { Feature } from '../feature.ts';
import { codeActions } from './code-actions.ts';
import { commands } from './commands.ts';
import { completion } from './completion.ts';
import { definition } from './definition.ts';
import { diagnostics } from './diagnostics.ts';
import { fileChanges } from './file-changes.ts';
import { hover } from './hover.ts';
import { interaction } from './interaction.ts';
import { menus } from './menus.ts';
import { rename } from './rename.ts';
import { settingsProblems } from './settings-problems.ts';

export const FEATURES: readonly Feature[] = [
  diagnostics,
  settingsProblems,
  completion,
  hover,
  definition,
  rename,
  codeActions,
  fileChanges,
  // After every feature that has internal commands.
  interaction,
  commands,
  menus,
];
