import picocolors from 'picocolors';
import type { Failure } from '../../shared/failure.ts';
import { statusOf, type ExitStatus } from './exit.ts';

export type Colours = ReturnType<typeof picocolors.createColors>;

/** Colour only on a terminal, unless the user has said otherwise. */
export function terminalColours(): Colours {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isWanted = FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY === true && TERM !== 'dumb';
  return picocolors.createColors(!NO_COLOR && isWanted);
}

/** One line on which nothing from a file can move the cursor, hide or reorder text. It keeps its length. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r]/g, ' ').replace(/[\p{Cc}\u200B\u2028-\u202E\u2066-\u2069\uFEFF]/gu, '\uFFFD');
}

export function displayWidth(text: string): number {
  if (/^[\t -~]*$/.test(text)) return text.length;
  // Loaded here, as its tables take several milliseconds to set up.
  return (require('string-width') as typeof import('string-width')).default(printable(text));
}

/** Results go to standard output. */
export function print(text: string): void {
  printPart(`${text}\n`);
}

export function printPart(text: string): void {
  // A reader such as `head` may leave before we are done.
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', ignoreClosedPipe);
  process.stdout.write(text);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, 2));
}

/** Messages go to standard error. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export function reportFailure(failure: Failure, asJson = false): ExitStatus {
  if (asJson) printJson({ ok: false, error: failure.error });
  else tell(`error: ${failure.error.message}`);
  return statusOf(failure);
}

function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}
