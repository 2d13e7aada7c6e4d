import path from 'node:path';

/** The hook files of a project or a home folder, in the order in which they run. */
export function hookFilesIn(folder: string): string[] {
  return ['.agents', '.mevedel'].map((family) => path.join(folder, family, 'hooks.json'));
}
