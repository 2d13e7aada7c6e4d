import type { SlashInput } from '../../../shared/commands/command.ts';
import { slashRow } from '../../../shared/commands/slash.ts';
import type { CommandName } from '../../../shared/commands/table.ts';
import { failure, type Failure } from '../../../shared/failure.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { meantByCommand } from '../../plan/slash.ts';
import type { SlashCommand } from '../../syntax/slash.ts';

export function findSlashCommand(
  { name: typed, arguments: given }: SlashCommand,
  catalog: Catalog,
): { ok: true; name: CommandName } | Failure {
  const row = slashRow(typed);
  if (row) {
    return row.slash === '' && given !== ''
      ? failure('invalid-input', `/${typed} takes no arguments.`)
      : { ok: true, name: row.name };
  }
  const meant = meantByCommand(typed, catalog);
  const hint = !meant ? '' : meant.startsWith('$') ? ` The skill is ${meant}.` : ` Did you mean ${meant}?`;
  return failure(
    'unknown-command',
    `There is no command /${typed}.${hint} To send it as text, write \\/${typed}.`,
  );
}

export function wordsOf({ arguments: given }: SlashInput): string[] {
  return given?.match(/\S+/g) ?? [];
}

/** For arguments that the command does not take. */
export function usageFailure(name: CommandName): Failure {
  return failure('invalid-input', `Write /${name} ${slashRow(name)?.slash}.`);
}
