import * as z from 'zod';

/** `.skillwright/disabled.json`. */
export const disabledList = z.strictObject({ version: z.literal(1), sources: z.array(z.string()) });
