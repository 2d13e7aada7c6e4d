/** `/name arguments`. */
export interface SlashCommand {
  readonly name: string;
  /** Where the slash is. */
  readonly start: number;
  readonly arguments: string;
}

/** Only a lower-case word and then a blank or the end makes a command, so `/etc/hosts is wrong` is prose. */
export function slashCommandOf(draft: string): SlashCommand | undefined {
  const [lead, name] = /^\s*\/([a-z]+)(?!\S)/.exec(draft) ?? [];
  if (lead === undefined || name === undefined) return undefined;
  return { name, start: lead.length - name.length - 1, arguments: draft.slice(lead.length).trim() };
}

/** A leading `\/` stands for a slash that starts no command. */
export function withoutSlashEscape(draft: string): string {
  return draft.replace(/^(\s*)\\\//, '$1/');
}
