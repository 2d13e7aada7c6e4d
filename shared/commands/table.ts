import type * as z from 'zod';
import { authoringCommands } from './authoring.ts';
import { catalogCommands } from './catalog.ts';
import { cockpitCommands } from './cockpits.ts';
import { composerCommands } from './composer.ts';
import { conversationCommands } from './conversation.ts';
import { hostCommands } from './hosts.ts';
import { pluginCommands } from './plugins.ts';
import { prepareCommands } from './prepare.ts';
import { reviewCommands } from './review.ts';

/** Every command. Over LSP each is `skillwright.NAME`. */
export const commands = {
  ...catalogCommands,
  ...hostCommands,
  ...authoringCommands,
  ...composerCommands,
  ...prepareCommands,
  ...pluginCommands,
  ...conversationCommands,
  ...cockpitCommands,
  ...reviewCommands,
};

export type CommandName = keyof typeof commands;
export type CommandInput<Name extends CommandName> = z.infer<(typeof commands)[Name]['input']>;

export const COMMAND_PREFIX = 'skillwright.';

export function isCommandName(name: string): name is CommandName {
  return Object.hasOwn(commands, name);
}
