// `npm run bench -- [FOLDER] [--only NAME]... [--runs N] [--list]`
//
// Each file in scenarios/ exports `scenarios`: by name, `{ about, run(context) }`. `run` gives the rows of a table,
// as objects with the same keys. `context` holds `workloads` (see workloads.mjs), `runs` and a scratch `env`.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { InvalidArgumentError, program } from 'commander';
import { generateSkills } from './generate.mjs';
import { createWorkloads } from './workloads.mjs';

const SCENARIO_FOLDER = new URL('scenarios/', import.meta.url);
const GENERATED_SKILLS = 1210;

function parseCount(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a positive whole number.');
  return Number(text);
}

function formatTable(rows) {
  const keys = Object.keys(rows[0]);
  const show = (value = '') =>
    typeof value === 'number'
      ? value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 })
      : value;
  const lines = [keys, ...rows.map((row) => keys.map((key) => show(row[key])))];
  const widths = keys.map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return lines
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

program
  .name('npm run bench --')
  .argument('[folder]', 'skills to measure on; it is copied, never changed (default: generated skills)')
  .option('--only <name...>', 'run the scenarios whose names start like this')
  .option('--runs <count>', 'samples for each figure of a whole process', parseCount, 7)
  .option('--list', 'list the scenarios')
  .parse();
const { only = [''], runs, list } = program.opts();

const modules = await Promise.all(
  fs.readdirSync(SCENARIO_FOLDER).map((name) => import(new URL(name, SCENARIO_FOLDER))),
);
const all = modules.flatMap(({ scenarios }) => Object.entries(scenarios));
const unknown = only.find((start) => !all.some(([name]) => name.startsWith(start)));
if (unknown !== undefined) program.error(`No scenario is called ${unknown}. --list names them.`);
if (list) {
  console.log(formatTable(all.map(([name, { about }]) => ({ scenario: name, measures: about }))));
  process.exit();
}

// npm runs scripts from the package's folder, and says where the user was.
const given = program.args[0] && path.resolve(process.env.INIT_CWD ?? '.', program.args[0]);
if (given && !fs.statSync(given, { throwIfNoEntry: false })?.isDirectory())
  program.error(`${given} is no folder.`);

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-bench-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));
const home = path.join(scratch, 'home');
fs.mkdirSync(home);
const source = given ?? generateSkills(path.join(scratch, 'generated'), GENERATED_SKILLS);
const context = {
  workloads: createWorkloads(source, scratch),
  runs,
  env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home },
};

const cores = `${os.availableParallelism()} × ${os.cpus()[0]?.model}`;
console.log(
  `${given ?? 'Generated skills'}; Node ${process.version}; ${cores}; load ${os.loadavg()[0].toFixed(1)}`,
);
for (const [name, { about, run }] of all.filter(([each]) => only.some((start) => each.startsWith(start)))) {
  console.log(`\n## ${name}\n\n${about}\n`);
  console.log(formatTable(await run(context)));
}
