import type { Failure } from '../../shared/failure.ts';

export const EXIT = { fine: 0, refused: 1, usage: 2 } as const;

export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

/** Wrong usage or settings. It ends the command with its message and status 2. */
export class UsageError extends Error {}

export function statusOf({ error }: Failure): ExitStatus {
  return error.code === 'invalid-settings' || error.code === 'invalid-input' ? EXIT.usage : EXIT.refused;
}
