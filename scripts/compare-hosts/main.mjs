// Compares the host models with the real agents. Only the installation uses the network.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import {
  batchesOf,
  CASES_FILE,
  pathOfCase,
  readCases,
  ROOT,
  toVerdict,
  writeCases,
} from '../../test/hosts/cases.mjs';
import { AGENTS } from './agents.mjs';

const USAGE = `npm run compare-hosts -- [AGENT[@VERSION]...] [options]

  AGENT           ${Object.keys(AGENTS).join(', ')} (default: all, each in its latest version)
  --agents DIR    install into DIR and keep it; what is there already is used as it is
  --skills DIR    compare on a copy of this folder of skills, not on the recorded cases
  --record        write what the agents did into the recorded cases

Needs Linux with user namespaces, which keep the agents off the network.`;

const COMMAND = path.join(import.meta.dirname, '../../dist/skillwright.cjs');

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    agents: { type: 'string' },
    skills: { type: 'string' },
    record: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
const wanted = (positionals.length > 0 ? positionals : Object.keys(AGENTS)).map((each) => each.split('@'));
if (options.help || wanted.some(([id]) => !Object.hasOwn(AGENTS, id)) || (options.record && options.skills)) {
  console.log(USAGE);
  process.exit(options.help ? 0 : 2);
}

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-hosts-')));
const agents = path.resolve(options.agents ?? path.join(scratch, 'agents'));
const manifestOf = (name) => path.join(agents, 'node_modules', name, 'package.json');

function install() {
  const packages = wanted
    .filter(([id, version]) => version || !fs.existsSync(manifestOf(AGENTS[id].package)))
    .map(([id, version = 'latest']) => `${AGENTS[id].package}@${version}`);
  if (packages.length === 0) return;
  // pi needs a newer Node than we do.
  const command = [
    'install',
    '--prefix',
    agents,
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    'node@22',
    ...packages,
  ];
  execFileSync('npm', command, { stdio: ['ignore', 2, 2] });
}

function createSandbox(fill) {
  const top = fs.mkdtempSync(path.join(scratch, 'run-'));
  const [project, home] = ['project', 'home'].map((name) => path.join(top, name));
  fs.mkdirSync(home);
  execFileSync('git', ['init', '--quiet', project]);
  fill(project);
  return { agents, project, home };
}

/** Prints each difference and adds to the tallies. Without cases, every file that either side knows counts. */
async function compare(sandbox, cases, tallies) {
  const { project, home } = sandbox;
  const settings = { cwd: project, env: { HOME: home }, maxBuffer: 2 ** 30 };
  const model = JSON.parse(execFileSync(process.execPath, [COMMAND, 'hosts', '--json', ROOT], settings));
  const real = (file) => fs.realpathSync(path.resolve(project, file));
  const predictions = new Map(model.skills.map((skill) => [real(skill.path), skill.hosts]));
  for (const [id] of wanted) {
    const listed = (await AGENTS[id].list(sandbox)).filter(
      (skill) => fs.existsSync(skill.path) && !skill.path.startsWith(home),
    );
    const observations = new Map(listed.map((skill) => [real(skill.path), skill]));
    const files = cases?.map((each) => real(pathOfCase(each))) ?? [
      ...new Set([...predictions.keys(), ...observations.keys()]),
    ];
    const tally = (tallies[id] ??= { same: 0, known: 0, all: 0, modelled: model.agents[id].version });
    for (const [index, file] of files.entries()) {
      const answer = predictions.get(file)?.[id];
      if (answer?.uncertain || answer?.clash?.outcome === 'varies') continue;
      const [predicted, observed] = [answer, observations.get(file)].map(toVerdict);
      const recorded = cases?.[index] ?? {};
      const isKnown = recorded.missedFor?.includes(id) && isDeepStrictEqual(recorded.verdicts[id], observed);
      const isSame = isDeepStrictEqual(predicted, observed);
      record(recorded, id, observed, isSame);
      tally.all++;
      if (isSame) tally.same++;
      else if (isKnown) tally.known++;
      else
        console.log(
          `${id}: ${path.relative(project, file)}\n  agent: ${show(observed)}\n  model: ${show(predicted)}`,
        );
    }
  }
}

function record(recorded, id, observed, isSame) {
  const missedFor = [...(recorded.missedFor ?? []).filter((each) => each !== id), ...(isSame ? [] : [id])];
  recorded.verdicts = { ...recorded.verdicts, [id]: observed };
  recorded.missedFor = missedFor.length > 0 ? missedFor.sort() : undefined;
}

function show(verdict) {
  return verdict ? JSON.stringify(verdict).slice(0, 300) : 'not loaded';
}

try {
  install();
  const tallies = {};
  if (options.skills) {
    const copy = (project) =>
      fs.cpSync(options.skills, path.join(project, ROOT), { recursive: true, verbatimSymlinks: true });
    await compare(createSandbox(copy), undefined, tallies);
  } else {
    const cases = readCases();
    for (const batch of batchesOf(cases))
      await compare(
        createSandbox((project) => writeCases(project, batch)),
        batch,
        tallies,
      );
    if (options.record)
      fs.writeFileSync(CASES_FILE, cases.map((each) => `${JSON.stringify(each)}\n`).join(''));
  }
  for (const [id, { same, known, all, modelled }] of Object.entries(tallies)) {
    const { version } = JSON.parse(fs.readFileSync(manifestOf(AGENTS[id].package), 'utf8'));
    console.log(
      `${id} ${version}: ${same} of ${all} as predicted${known > 0 ? `, ${known} known to differ` : ''}${version === modelled ? '' : ` (the model describes ${modelled})`}`,
    );
    if (same + known < all) process.exitCode = 1;
  }
} finally {
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
