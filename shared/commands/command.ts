import * as z from 'zod';

export interface Command {
  /** For menus. */
  readonly title: string;
  readonly summary: string;
  /** The one object that the command takes. Editors ask the user for each required key, by its description. */
  readonly input: z.ZodObject;
  /** Keeps it out of editors' menus: it only returns data, or only a code action can fill in its input. */
  readonly unlisted?: true;
  /** Its caller is a program that wants the result. Of any other command's refusal, the user is told. */
  readonly returnsData?: true;
  /** Lets it be typed as `/NAME`, and says how its arguments are written: empty for none. Its input is `slashInput`. */
  readonly slash?: string;
}

/** The keys that every command takes. */
export const located = z.object({
  uri: z.string().optional().describe('A document of the workspace to act in. Default: the first workspace.'),
});

export const slashInput = located.extend({
  arguments: z.string().trim().optional().describe("What follows the command's name."),
});

export type SlashInput = z.infer<typeof slashInput>;
