import { distance } from 'fastest-levenshtein';
import type { Command } from '../../../shared/commands/command.ts';
import { commands, type CommandName } from '../../../shared/commands/table.ts';
import { failure, type Failure } from '../../../shared/failure.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { nearestName } from '../../catalog/nearest-name.ts';
import type { SlashCommand } from '../../syntax/slash.ts';

/** The rows of the table that can be typed as `/name`. */
export const SLASH_NAMES = (Object.keys(commands) as CommandName[]).filter(
  (name) => (commands[name] as Command).slash !== undefined,
);

export function findSlashCommand(
  { name: typed, arguments: given }: SlashCommand,
  catalog: Catalog,
): { ok: true; name: CommandName } | Failure {
  const name = SLASH_NAMES.find((each) => each === typed);
  if (name) {
    const takesNone = (commands[name] as Command).slash === '';
    return takesNone && given !== ''
      ? failure('invalid-input', `/${name} takes no arguments.`)
      : { ok: true, name };
  }
  // Short names are too far from their slips for the usual bound, so one letter is always allowed for.
  const nearest = nearestName(typed, SLASH_NAMES) ?? SLASH_NAMES.find((each) => isOneSlipFrom(typed, each));
  const hint = catalog.byName(typed)
    ? ` The skill is $${typed}.`
    : nearest
      ? ` Did you mean /${nearest}?`
      : '';
  return failure(
    'unknown-command',
    `There is no command /${typed}.${hint} To send it as text, write \\/${typed}.`,
  );
}

function isOneSlipFrom(typed: string, name: string): boolean {
  const letters = (word: string): string => [...word].sort().join('');
  return letters(typed) === letters(name) || distance(typed, name) === 1;
}
