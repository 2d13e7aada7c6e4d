import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { composerBuffer, skillBuffer } from '../buffers.mjs';
import { openInServer } from '../editor.mjs';
import { createSamples } from '../measure.mjs';

const SAMPLES = 60;
const KEYSTROKE_GAP_MILLISECONDS = 10;

/** The parameters of each request, given a cursor in a skill's name, the range of the whole file, and earlier answers. */
const REQUESTS = {
  'textDocument/completion': (position) => ({ position }),
  'textDocument/hover': (position) => ({ position }),
  'textDocument/definition': (position) => ({ position }),
  'textDocument/references': (position) => ({ position, context: { includeDeclaration: true } }),
  'textDocument/documentHighlight': (position) => ({ position }),
  'textDocument/prepareRename': (position) => ({ position }),
  'textDocument/rename': (position) => ({ position, newName: 'renamed-in-bench' }),
  'textDocument/codeAction': (at) => ({ range: { start: at, end: at }, context: { diagnostics: [] } }),
  'textDocument/codeLens': () => ({}),
  'textDocument/documentLink': () => ({}),
  'textDocument/documentSymbol': () => ({}),
  'textDocument/foldingRange': () => ({}),
  'textDocument/inlayHint': (_, range) => ({ range }),
  'textDocument/semanticTokens/full': () => ({}),
  'textDocument/prepareCallHierarchy': (position) => ({ position }),
  'callHierarchy/incomingCalls': (_, __, { item }) => ({ item }),
  'callHierarchy/outgoingCalls': (_, __, { item }) => ({ item }),
  'completionItem/resolve': (_, __, { completion }) => completion,
  'workspace/willRenameFiles': (_, __, { item }) => ({
    files: [{ oldUri: path.posix.dirname(item.uri), newUri: `${path.posix.dirname(item.uri)}-moved` }],
  }),
  'textDocument/signatureHelp': (_, range) => ({ position: range.end }),
  'skillwright/skillTree': () => ({}),
  'workspace/symbol': () => ({ query: 'review' }),
};

const WHILE_INDEXING = ['completion', 'hover', 'definition'].map((name) => `textDocument/${name}`);
const IN_COMPOSER = ['plan', 'prepare', 'list'];

function measure(input, bufferOf, bytes) {
  return async ({ workloads, runs, env }) => {
    const workload = workloads[input]();
    const { file, text, end, whole, cursor, inHeader } = bufferOf(workload, bytes);
    const { record, time, rows } = createSamples();

    for (let run = 1; run <= runs; run++) {
      const server = await openInServer(workload.folder, file, text, env);
      const earlier = {};
      let keystrokes = 0;
      const ask = (name) =>
        name in REQUESTS
          ? server.request(name, REQUESTS[name](cursor, whole, earlier))
          : server.execute(name);
      // Each request follows a keystroke, as that is when its caches are cold.
      const typeAndAsk = async (name, when = '', place = end, replaced = 0) => {
        await time(`edit to diagnostics${when}`, () => server.type(place, 'ab'[keystrokes++ % 2], replaced));
        await time(name + when, () => ask(name));
        await sleep(KEYSTROKE_GAP_MILLISECONDS);
      };
      record('spawn to first diagnostics, ms', server.firstDiagnostics);

      let isIndexing = true;
      // The answer to this needs the whole index.
      const indexed = ask('workspace/symbol').then(() => {
        isIndexing = false;
        record('spawn to indexed, ms', performance.now() - server.started);
      });
      for (let count = 0; count < SAMPLES; count++)
        if (isIndexing) await typeAndAsk(WHILE_INDEXING[count % WHILE_INDEXING.length], ' while indexing');
      await indexed;
      if (!(await ask('textDocument/definition'))?.length) throw new Error('The cursor is on no skill.');
      [earlier.item] = await ask('textDocument/prepareCallHierarchy');
      [earlier.completion] = (await ask('textDocument/completion')).items;

      if (run === runs) {
        for (const name of [...Object.keys(REQUESTS), ...(inHeader ? [] : IN_COMPOSER)])
          for (let count = 0; count < SAMPLES; count++) await typeAndAsk(name);
        for (let count = 0; inHeader && count < SAMPLES; count++)
          await typeAndAsk('textDocument/completion', ' in the description', inHeader);
        await server.type(cursor, 'a');
        for (let count = 0; count < SAMPLES; count++)
          await typeAndAsk('textDocument/completion', ' in a half-typed name', cursor, 1);
      }
      const { memory } = await server.close();
      if (run === runs) record('peak memory, MB', memory);
    }
    return rows(`${workload.skills.length.toLocaleString('en')} skills`);
  };
}

const scenario = (about, ...given) => ({ about: `The language server ${about}`, run: measure(...given) });

export const scenarios = {
  'lsp-all': scenario('on every skill, outside any root', 'all', skillBuffer),
  'lsp-catalog': scenario('on every skill, in a root', 'catalog', skillBuffer),
  'lsp-composer': scenario('in a composer, with every skill in a root', 'catalog', composerBuffer),
  'lsp-tenfold-all': scenario('on ten renamed copies, outside any root', 'tenfold', skillBuffer),
  'lsp-tenfold-catalog': scenario('on ten renamed copies, in a root', 'tenfoldCatalog', skillBuffer),
  'lsp-long-skill': scenario('in a skill of 300 KB', 'all', skillBuffer, 300_000),
  'lsp-long-composer': scenario('in a composer of 1 MB', 'catalog', composerBuffer, 1_000_000),
  'lsp-monorepo': scenario('on a few skills among 200,000 other files', 'monorepo', skillBuffer),
};
