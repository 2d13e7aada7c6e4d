import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from './support/world.ts';

const PLAN = ['shared', 'syntax', 'catalog', 'permissions', 'plan'];
const CORE = [...PLAN, 'lint', 'ide', 'prepare', 'conversation', 'app'];

/** What each layer may import, beside itself. */
const MAY_IMPORT: Record<string, string[]> = {
  shared: [],
  clients: ['shared'],
  syntax: PLAN.slice(0, 1),
  catalog: PLAN.slice(0, 2),
  permissions: PLAN.slice(0, 3),
  plan: PLAN.slice(0, 4),
  lint: PLAN,
  ide: [...PLAN, 'lint'],
  prepare: PLAN,
  conversation: [...PLAN, 'prepare'],
  engines: [...PLAN, 'prepare', 'conversation'],
  app: CORE,
  system: CORE,
  lsp: CORE,
  cli: CORE,
  mcp: CORE,
  'main.ts': [...CORE, 'engines', 'system', 'lsp', 'cli', 'mcp'],
  'launcher.ts': [],
};

const layerOf = (file: string) => {
  const [top, below] = path.relative(REPOSITORY, file).split(path.sep);
  return top === 'server' ? below! : top!;
};

const imports = ['server', 'shared', 'clients']
  .filter((top) => fs.existsSync(path.join(REPOSITORY, top)))
  .flatMap((top) =>
    fs
      .readdirSync(path.join(REPOSITORY, top), { recursive: true })
      .map((name) => path.join(REPOSITORY, top, String(name))),
  )
  .filter((file) => file.endsWith('.ts') && !file.includes('node_modules'))
  .flatMap((file) =>
    [...fs.readFileSync(file, 'utf8').matchAll(/(?:\bfrom |\bimport\(|\brequire\()'([^']+)'/g)].map(
      ([, id]) => ({
        file,
        id: id!,
        layer: layerOf(file),
      }),
    ),
  );

const describeAll = (found: typeof imports) =>
  found.map(({ file, id }) => `${path.relative(REPOSITORY, file)}: ${id}`);

/** Whoever may start a process starts it this way. */
const isStartingPrograms = ({ id, layer }: (typeof imports)[number]) =>
  id.endsWith('/system/programs.ts') && ['engines', 'cli'].includes(layer);

test('imports point one way', () => {
  const wrong = imports.filter(({ file, id, layer }) => {
    if (isStartingPrograms({ file, id, layer })) return false;
    const target = id.startsWith('.') && id.endsWith('.ts') && layerOf(path.resolve(path.dirname(file), id));
    return target && target !== layer && !MAY_IMPORT[layer]?.includes(target);
  });
  expect(imports.length).toBeGreaterThan(100);
  expect(describeAll(wrong)).toEqual([]);
});

test('the core does no I/O of its own', () => {
  const io = /^(?:node:)?(?:fs|child_process|net|https?|os|worker_threads)\b/;
  expect(describeAll(imports.filter(({ id, layer }) => CORE.includes(layer) && io.test(id)))).toEqual([]);
});

test('only lsp and the clients know the protocol', () => {
  const protocol = /^vscode-(?:languageserver(?!-textdocument)|jsonrpc|uri)/;
  const wrong = imports.filter(
    ({ id, layer }) => protocol.test(id) && layer !== 'lsp' && layer !== 'clients',
  );
  expect(describeAll(wrong)).toEqual([]);
});
