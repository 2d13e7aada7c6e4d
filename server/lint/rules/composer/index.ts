import type { Rule } from '../../rule.ts';
import { forkAsInstruction } from './fork-as-instruction.ts';
import { malformedPin } from './malformed-pin.ts';
import { skillUnavailable } from './skill-unavailable.ts';
import { tooManyCommands } from './too-many-commands.ts';
import { unknownCommand } from './unknown-command.ts';
import { unknownMention } from './unknown-mention.ts';

export const COMPOSER_RULES: readonly Rule[] = [
  skillUnavailable,
  unknownMention,
  unknownCommand,
  malformedPin,
  tooManyCommands,
  forkAsInstruction,
];
