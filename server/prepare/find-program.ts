import path from 'node:path';

const WINDOWS_ENDINGS = ['.exe', '.com', '.cmd', '.bat'];

/** Where a program is, by its name or by its path from `folder`. */
export function locateProgram(
  program: string,
  folder: string,
  exists: (file: string) => boolean,
): string | undefined {
  const onPath = (process.env.PATH ?? '').split(path.delimiter);
  const isName = path.basename(program) === program;
  if (process.platform !== 'win32')
    return (isName ? onPath : ['']).map((each) => path.resolve(folder, each, program)).find(exists);

  // Windows would look in the current folder first, and run a project's own `git.exe`.
  const folders = isName ? onPath.map((each) => each.replaceAll('"', '')).filter(path.isAbsolute) : [''];
  // Git for Windows leaves its Bash off PATH, and the one in System32 starts a Linux with other paths.
  const git = program === 'bash' && locateProgram('git', folder, exists);
  if (git) folders.unshift(path.resolve(git, '../../bin'));
  // Beside its `NAME.cmd`, npm puts a `NAME` that only a POSIX shell can run.
  const endings = WINDOWS_ENDINGS.includes(path.extname(program).toLowerCase()) ? [''] : WINDOWS_ENDINGS;
  return folders
    .flatMap((each) => endings.map((ending) => path.resolve(folder, each, program + ending)))
    .find(exists);
}
