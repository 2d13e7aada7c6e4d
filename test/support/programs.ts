import fs from 'node:fs';
import path from 'node:path';

export function onPath(program: string) {
  const candidates = process.env.PATH!.split(path.delimiter).map((folder) => path.join(folder, program));
  const found = candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error(`${program} is not on PATH.`);
  return fs.realpathSync(found);
}
