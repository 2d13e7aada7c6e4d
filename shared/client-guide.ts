import type { MenuEntry } from './commands/menu.ts';

/** The server's capability `experimental.skillwright`. */
export interface ClientGuide {
  readonly commands: readonly MenuEntry[];
  /** The URI of the folder below which reports and transcripts lie. */
  readonly generatedFolder: string;
}
