// Builds on installation. In `npm install -g git+URL`, which is also how pre-commit installs a hook,
// npm's own install of the development dependencies inherits global mode, and leaves the clone without them.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

if (!fs.existsSync('node_modules/esbuild')) {
  const flags = ['--global=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci', ...flags], { stdio: ['ignore', 2, 2] });
}
await import('./build.mjs');
