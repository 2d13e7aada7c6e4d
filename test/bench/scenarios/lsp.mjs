import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ErrorCodes } from 'vscode-jsonrpc/node';
import { openInServer } from '../editor.mjs';
import { percentile } from '../measure.mjs';

const SAMPLES = 100;
const SAMPLES_WHILE_INDEXING = 50;
const KEYSTROKE_GAP_MILLISECONDS = 10;

/** The parameters of each request, given a cursor in an attachment, the range of the whole file, and earlier answers. */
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
  'workspace/symbol': () => ({ query: 'review' }),
};

const WHILE_INDEXING = ['completion', 'hover', 'definition'].map((name) => `textDocument/${name}`);

/** The skill of median size, with an attachment and a line to type in added to its buffer. */
function chooseBuffer(skills) {
  const bySize = skills.toSorted((a, b) => fs.statSync(a).size - fs.statSync(b).size);
  const file = bySize[bySize.length >> 1];
  // Most attachments name a skill beside their own.
  const isBeside = (skill) => skill !== file && path.resolve(skill, '../..') === path.resolve(file, '../..');
  const names = [...bySize.filter(isBeside), ...bySize.filter((skill) => !isBeside(skill))].map(
    (skill) => /^name: *([a-z\d-]+)$/m.exec(fs.readFileSync(skill, 'utf8'))?.[1],
  );
  const isItsOwn = (name) => name && names.indexOf(name) === names.lastIndexOf(name);
  const attached = names.find(isItsOwn) ?? names.find(Boolean);
  const saved = fs.readFileSync(file, 'utf8');
  // Right below the header, as a body may end in an open fence.
  const head = /^[^]*?\n---.*\r?\n/.exec(saved)?.[0] ?? '';
  const text = `${head}Follow !$${attached}.\n\n${saved.slice(head.length)}\n\n`;
  const line = head.split('\n').length - 1;
  const end = { line: text.split('\n').length - 1, character: 0 };
  const whole = { start: { line: 0, character: 0 }, end };
  return { file, text, end, whole, cursor: { line, character: 'Follow !$'.length + 1 } };
}

async function timed(act) {
  const started = performance.now();
  await act();
  return performance.now() - started;
}

function measure(input) {
  return async ({ workloads, runs, env }) => {
    const { folder, skills } = workloads[input]();
    const { file, text, end, whole, cursor } = chooseBuffer(skills);
    const samples = new Map();
    const record = (name, value) => samples.set(name, [...(samples.get(name) ?? []), value]);

    for (let run = 1; run <= runs; run++) {
      const server = await openInServer(folder, file, text, env);
      const earlier = {};
      const ask = (method) => server.request(method, REQUESTS[method](cursor, whole, earlier));
      // Each request follows a keystroke, as that is when its caches are cold.
      const typeAndAsk = async (method, when = '') => {
        record(`edit to diagnostics${when}, ms`, await timed(() => server.type(end, 'a')));
        record(`${method}${when}, ms`, await timed(() => ask(method)));
        await sleep(KEYSTROKE_GAP_MILLISECONDS);
      };
      record('spawn to first diagnostics, ms', server.firstDiagnostics);

      let isIndexing = true;
      // The answer to this needs the whole index.
      const indexed = ask('workspace/symbol').then(() => {
        isIndexing = false;
        record('spawn to indexed, ms', performance.now() - server.started);
      });
      for (let count = 0; count < SAMPLES_WHILE_INDEXING; count++)
        if (isIndexing) await typeAndAsk(WHILE_INDEXING[count % WHILE_INDEXING.length], ' while indexing');
      await indexed;
      if (!(await ask('textDocument/definition'))?.length) throw new Error('The cursor is on no attachment.');
      [earlier.item] = await ask('textDocument/prepareCallHierarchy');
      [earlier.completion] = (await ask('textDocument/completion')).items;

      for (const method of run === runs ? Object.keys(REQUESTS) : []) {
        const isOffered = await ask(method).then(
          () => true,
          (error) => error.code !== ErrorCodes.MethodNotFound,
        );
        for (let count = 0; isOffered && count < SAMPLES; count++) await typeAndAsk(method);
      }
      const { memory } = await server.close();
      if (run === runs) record('peak memory, MB', memory);
    }
    return [...samples].map(([name, values]) => ({
      [`${skills.length.toLocaleString('en')} skills`]: name,
      samples: values.length,
      median: percentile(values, 50),
      p95: percentile(values, 95),
    }));
  };
}

export const scenarios = {
  'lsp-all': { about: 'The language server on every skill', run: measure('all') },
  'lsp-tenfold': { about: 'The language server on ten renamed copies', run: measure('tenfold') },
};
