// The GitHub Action's step: turns its inputs into arguments of `check`. No shell sees them.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const COMMAND = fileURLToPath(new URL('../dist/skillwright.cjs', import.meta.url));
const WRONG_USAGE = 2;

const input = (name) => (process.env[`INPUT_${name}`] ?? '').trim();
const listInput = (name, separator) => input(name).split(separator).filter(Boolean);

function check(format, output) {
  const args = [
    `--format=${format}`,
    ...(/^true$/i.test(input('STRICT')) ? ['--strict'] : []),
    ...listInput('HOSTS', /[\s,]+/).map((host) => `--host=${host}`),
    '--',
    ...listInput('PATHS', /\s*\n\s*/),
  ];
  const stdio = ['ignore', output, 'inherit'];
  return spawnSync(process.execPath, [COMMAND, 'check', ...args], { stdio }).status ?? WRONG_USAGE;
}

if (!/^(?:true|false|)$/i.test(input('STRICT'))) {
  console.log('::error::The input `strict` must be true or false.');
  process.exit(WRONG_USAGE);
}

process.exitCode = check('github', 'inherit');

const sarifFile = input('SARIF_FILE');
if (sarifFile && process.exitCode !== WRONG_USAGE) {
  fs.mkdirSync(path.dirname(sarifFile), { recursive: true });
  process.exitCode = check('sarif', fs.openSync(sarifFile, 'w'));
}
