// npm run fuzz -- [--seconds N] [TARGET…]
import { buildSync } from 'esbuild';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { installPeer } from '../bench/peer.mjs';

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '600' } },
  allowPositionals: true,
});
const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const jazzer = installPeer('@jazzer.js/core', '4.0.0', 'jazzer');

// Libraries stay outside the bundle, so only our own code guides the fuzzer.
const bundle = here('../../.tools/fuzz/targets.cjs');
buildSync({
  entryPoints: [here('entry.ts')],
  outfile: bundle,
  bundle: true,
  platform: 'node',
  packages: 'external',
});
const { TARGETS, ODD_WORDS } = createRequire(import.meta.url)(bundle);

/** libFuzzer takes words of up to 64 bytes. */
function dictionaryOf(words) {
  const hexOf = (word) => Buffer.from(word).toString('hex', 0, 64);
  return words.map((word) => `"${hexOf(word).replace(/../g, '\\x$&')}"\n`).join('');
}

function fuzz(name) {
  const { seeds, words } = TARGETS[name];
  const folder = path.join(path.dirname(bundle), name);
  const [corpus, dictionary, log, faults] = ['corpus', 'dictionary', 'log', 'faults.json'].map((file) =>
    path.join(folder, file),
  );
  fs.mkdirSync(corpus, { recursive: true });
  fs.rmSync(faults, { force: true });
  for (const [index, seed] of seeds.entries()) fs.writeFileSync(path.join(corpus, `seed-${index}`), seed);
  fs.writeFileSync(dictionary, dictionaryOf([...words, ...ODD_WORDS]));

  const options = [`-max_total_time=${values.seconds}`, `-dict=${dictionary}`, '-print_final_stats=1'];
  const output = fs.openSync(log, 'w');
  const { status } = spawnSync(
    process.execPath,
    [jazzer, bundle, corpus, '--timeout=120000', '--disableBugDetectors=.*', '--', ...options],
    { cwd: folder, env: { ...process.env, FUZZ_TARGET: name }, stdio: ['ignore', output, output] },
  );
  fs.closeSync(output);
  const count = /number_of_executed_units: (\d+)/.exec(fs.readFileSync(log, 'utf8'))?.[1] ?? 0;
  const trouble = status !== 0 ? log : fs.existsSync(faults) && faults;
  console.log(`${name}: ${count} executions, ${trouble ? `see ${trouble}` : 'no fault'}`);
  if (trouble) process.exitCode = 1;
}

const unknown = positionals.find((name) => !Object.hasOwn(TARGETS, name));
if (unknown) throw new Error(`No target is called ${unknown}. There are: ${Object.keys(TARGETS).join(', ')}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) fuzz(name);
