import type { Feature } from '../feature.ts';
import { argumentHints } from './argument-hints.ts';
import { bindings } from './bindings.ts';
import { callHierarchy } from './call-hierarchy.ts';
import { codeActions } from './code-actions.ts';
import { codeLens } from './code-lens.ts';
import { commands } from './commands.ts';
import { completion } from './completion.ts';
import { conversation } from './conversation.ts';
import { definition } from './definition.ts';
import { diagnostics } from './diagnostics.ts';
import { documentLinks } from './document-links.ts';
import { fileChanges } from './file-changes.ts';
import { fileMoves } from './file-moves.ts';
import { folding } from './folding.ts';
import { hover } from './hover.ts';
import { interaction } from './interaction.ts';
import { menus } from './menus.ts';
import { plugins } from './plugins.ts';
import { references } from './references.ts';
import { rename } from './rename.ts';
import { semanticTokens } from './semantic-tokens.ts';
import { settingsProblems } from './settings-problems.ts';
import { symbols } from './symbols.ts';

export const FEATURES: readonly Feature[] = [
  diagnostics,
  settingsProblems,
  plugins,
  completion,
  hover,
  definition,
  references,
  callHierarchy,
  symbols,
  documentLinks,
  folding,
  semanticTokens,
  codeLens,
  rename,
  fileMoves,
  argumentHints,
  bindings,
  codeActions,
  fileChanges,
  interaction,
  conversation,
  // After every feature that has internal commands.
  commands,
  menus,
];
