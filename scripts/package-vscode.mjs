// Packs the VS Code extension with the server in dist/. The argument names the .vsix.
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const fromRoot = (file) => path.join(root, file);
const packagePath = path.resolve(process.argv[2] ?? fromRoot('skillwright.vsix'));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-vsix-'));
const staged = (file = '') => path.join(scratch, 'extension', file);

/** One package serves every platform: no native parser, and no code cache, which fits one V8 only. */
const isPortable = (file) => !/(?:\.cache|satteri\.cjs)$/.test(file);

function bundle(source, outfile) {
  return build({
    entryPoints: [fromRoot(source)],
    outfile,
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
  });
}

try {
  fs.cpSync(fromRoot('clients/vscode/static'), staged(), { recursive: true });
  fs.cpSync(fromRoot('dist'), staged('dist'), { recursive: true, filter: isPortable });
  for (const entry of ['LICENSE', 'skills', 'schemas', 'docs/rules'].filter((each) =>
    fs.existsSync(fromRoot(each)),
  )) {
    fs.cpSync(fromRoot(entry), staged(entry), { recursive: true });
  }
  await bundle('clients/vscode/extension.ts', staged('extension.cjs'));

  const generator = path.join(scratch, 'manifest.cjs');
  await bundle('clients/vscode/manifest.ts', generator);
  const { manifest } = createRequire(import.meta.url)(generator);
  fs.writeFileSync(staged('package.json'), JSON.stringify(manifest, undefined, 2));
  fs.writeFileSync(staged('.vscodeignore'), '');
  await createVSIX({ cwd: staged(), packagePath, dependencies: false, allowMissingRepository: true });
} finally {
  fs.rmSync(scratch, { recursive: true });
}
