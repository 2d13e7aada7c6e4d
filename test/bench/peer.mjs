import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const TOOLS = fileURLToPath(new URL('../../.tools', import.meta.url));

/** The script of a package's command, installed from npm on first use. */
export function installPeer(name, version, command = name) {
  const prefix = path.join(TOOLS, `${name}-${version}`);
  const folder = path.join(prefix, 'node_modules', name);
  if (!fs.existsSync(folder)) {
    const npm = process.env.npm_execpath;
    if (!npm) throw new Error(`Start with \`npm run\`, so that ${name} can be installed.`);
    const flags = ['--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund'];
    execFileSync(process.execPath, [npm, 'install', ...flags, `${name}@${version}`], {
      stdio: ['ignore', 2, 2],
    });
  }
  const { bin } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  return path.join(folder, bin[command] ?? bin);
}
