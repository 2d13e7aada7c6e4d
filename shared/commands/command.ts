import * as z from 'zod';

export interface Command {
  /** For menus. */
  readonly title: string;
  readonly summary: string;
  /** The one object that the command takes. */
  readonly input: z.ZodObject;
}

/** The keys that every command takes. */
export const located = z.object({
  uri: z.string().optional().describe('A document of the workspace to act in. Default: the first workspace.'),
});
