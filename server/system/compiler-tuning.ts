/** Below this many files, a run is over before the optimising compiler matters. */
const MANY_FILES = 200;

let filesRead = 0;

/**
 * Node 20 hands code that is barely warm to its most costly compiler, which then takes a whole core and repays none
 * of it. Later versions have a cheaper tier, and no such flag. Not set at the start, as V8 refuses code caches after it.
 */
export function noteFileRead(): void {
  if (++filesRead !== MANY_FILES || !process.version.startsWith('v20.')) return;
  (require('node:v8') as typeof import('node:v8')).setFlagsFromString('--interrupt-budget=1000000');
}
