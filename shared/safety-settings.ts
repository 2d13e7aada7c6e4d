import * as z from 'zod';
import { TOOL_RULE } from './tool-rule.ts';

/** Keys of the user's own settings. A project may set none of them. */
export const safetySettings = {
  deny: z
    .array(z.string().regex(TOOL_RULE, 'must have the form Tool or Tool(specifier)'))
    .optional()
    .describe('Rules such as Bash(rm *) that forbid a use of a tool, whatever else allows it.'),
  injectionSeconds: z
    .number()
    .positive()
    .max(86_400)
    .optional()
    .describe('How long one injection may run. Default: 30.'),
  batchEmacs: z
    .union([z.boolean(), z.string().min(1)])
    .optional()
    .describe('Runs Elisp in emacs --batch where no Emacs client is connected: true, or the program to use.'),
};
