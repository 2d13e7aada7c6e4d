// Starting and ending a program, where Windows differs from the other systems.
import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { locateProgram } from '../prepare/find-program.ts';

export const IS_WINDOWS: boolean = process.platform === 'win32';

/** No shell reads the arguments. A program that is missing throws on Windows, and is an `error` event elsewhere. */
export function startProgram(
  [program = '', ...given]: readonly string[],
  options: SpawnOptions & { cwd?: string },
): ChildProcess {
  if (!IS_WINDOWS) return spawn(program, given, options);
  const file = locateProgram(program, options.cwd ?? process.cwd(), fs.existsSync);
  if (!file) throw Object.assign(new Error(`${program} was not found`), { code: 'ENOENT', syscall: 'spawn' });
  // Node cannot start the `.cmd` files that npm installs.
  return (require('cross-spawn') as typeof spawn)(file, given, options);
}

/** Windows has no process groups, and ending a `.cmd` file alone would leave its program running. */
export function endTreeOnWindows(child: ChildProcess): void {
  // Its id may be another's by now.
  if (child.exitCode !== null || child.signalCode !== null) return;
  const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  spawn(taskkill, ['/f', '/t', '/pid', String(child.pid)], { stdio: 'ignore', windowsHide: true })
    .on('error', () => child.kill())
    .on('exit', () => child.kill());
}
