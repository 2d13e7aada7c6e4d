import type { Command } from './command.ts';
import { commands, type CommandName } from './table.ts';

/** A row of the table that can be typed as `/name`. */
export interface SlashRow extends Command {
  readonly name: CommandName;
  readonly slash: string;
}

/** By name. */
export const SLASH_ROWS: readonly SlashRow[] = Object.entries<Command>(commands)
  .flatMap(([name, row]) =>
    row.slash === undefined ? [] : { ...row, name: name as CommandName, slash: row.slash },
  )
  .sort((a, b) => (a.name < b.name ? -1 : 1));

export function slashRow(name: string): SlashRow | undefined {
  return SLASH_ROWS.find((row) => row.name === name);
}

/** Such as `/resume [ID]`. */
export function usageOf({ name, slash }: SlashRow): string {
  return `/${name} ${slash}`.trim();
}
