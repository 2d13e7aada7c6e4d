// Bundles the server into dist/.
import { build } from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { fillCodeCache } from './code-cache.mjs';

const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const dist = path.join(root, 'dist');
const fromRoot = (file) => path.join(root, file);

/** A run reads only the chunks that it uses. Each holds its own copy of whatever it imports. */
const SOURCE_CHUNKS = {
  main: 'server/main.ts',
  lsp: 'server/lsp/server.ts',
  mcp: 'server/mcp/server.ts',
  writer: 'server/system/writer.ts',
  plugins: 'server/app/plugins/index.ts',
  run: 'server/cli/commands/run.ts',
  conversation: 'server/app/conversation/index.ts',
  'conversation-storage': 'server/system/conversation-storage.ts',
  'engine-direct': 'server/engines/direct/engine.ts',
  'engine-acp': 'server/engines/acp/engine.ts',
};

/** Libraries that are required on first use, with the part of each that we need. */
const LIBRARY_CHUNKS = {
  satteri: "export { markdownToMdast } from 'satteri';",
  remark: "export { remark } from 'remark';",
  micromatch: "export { matcher } from 'micromatch';",
  'string-width': "export { default } from 'string-width';",
  unbash: "export { forEachChild, parse } from 'unbash';",
  zod: "export * from 'zod';",
};

/** Stand-ins for built-in modules, where the plain import would slow every start. */
const BUILT_IN_STAND_INS = {
  // esbuild would copy all its properties for each of a hundred importers.
  'node:path': {
    importer: /^.(?:server|shared)[\\/]/,
    contents: "const path = require('path'); export default path; export const { basename, dirname } = path;",
  },
  // It brings sockets and streams along, and commander needs it only for subcommands that are programs.
  'node:child_process': {
    importer: /[\\/]commander[\\/]/,
    contents: "export const spawn = (...given) => require('child_process').spawn(...given);",
  },
};

const common = {
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  // A script run from the code cache has no `import()`.
  supported: { 'dynamic-import': false },
  minifyWhitespace: true,
  minifyIdentifiers: true,
  minifySyntax: true,
  legalComments: 'none',
  logLevel: 'warning',
  // The browser build is plain ES modules, and starts faster.
  alias: { yaml: fromRoot('node_modules/yaml/browser/index.js') },
};

function linkToOtherChunks(own) {
  const chunkOfFile = new Map(Object.entries(SOURCE_CHUNKS).map(([name, file]) => [fromRoot(file), name]));
  return {
    name: 'chunks',
    setup({ onResolve }) {
      onResolve({ filter: /./ }, ({ path: id, resolveDir, importer }) => {
        const isOurs =
          !importer.includes(`${path.sep}node_modules${path.sep}`) || importer.startsWith(fromRoot('server'));
        const isLibrary = isOurs && Object.hasOwn(LIBRARY_CHUNKS, id);
        const chunk = isLibrary ? id : chunkOfFile.get(path.resolve(resolveDir, id));
        return chunk && chunk !== own ? { path: `./${chunk}.cjs`, external: true } : undefined;
      });
    },
  };
}

const standIns = {
  name: 'stand-ins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:/ }, ({ path: id, importer }) =>
      BUILT_IN_STAND_INS[id]?.importer.test(path.sep + path.relative(root, importer))
        ? { path: id, namespace: 'stand-in' }
        : undefined,
    );
    onLoad({ filter: /./, namespace: 'stand-in' }, ({ path: id }) => ({
      contents: BUILT_IN_STAND_INS[id].contents,
    }));
  },
};

async function bundle() {
  const outfile = (name) => path.join(dist, `${name}.cjs`);
  await Promise.all([
    build({
      ...common,
      entryPoints: [fromRoot('server/launcher.ts')],
      outfile: outfile('skillwright'),
      banner: { js: '#!/usr/bin/env node' },
    }),
    ...Object.entries(SOURCE_CHUNKS).map(([name, file]) =>
      build({
        ...common,
        entryPoints: [fromRoot(file)],
        outfile: outfile(name),
        plugins: [standIns, linkToOtherChunks(name)],
      }),
    ),
    ...Object.entries(LIBRARY_CHUNKS).map(([name, contents]) =>
      build({
        ...common,
        stdin: { contents, resolveDir: root },
        outfile: outfile(name),
        // satteri finds its binary from where it is installed.
        ...(name === 'satteri' && {
          define: { 'import.meta.url': 'installedAt' },
          banner: {
            js: "const installedAt = require('node:url').pathToFileURL(require.resolve('satteri')).href;",
          },
        }),
      }),
    ),
  ]);
}

fs.rmSync(dist, { recursive: true, force: true });
await bundle();
await fillCodeCache(path.join(dist, 'skillwright.cjs'), fromRoot('docs/example'));
