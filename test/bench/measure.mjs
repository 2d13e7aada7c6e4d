import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../dist/skillwright.cjs', import.meta.url));
const REPORT_USAGE = fileURLToPath(new URL('report-usage.cjs', import.meta.url));

/** Starts Node. `usage` settles when it has ended, with times in milliseconds and peak memory in megabytes. */
export function startNode(args, { cwd, env }, stdout = 'pipe') {
  const started = performance.now();
  const child = spawn(process.execPath, ['--require', REPORT_USAGE, ...args], {
    cwd,
    env,
    stdio: ['pipe', stdout, 'pipe', 'pipe'],
  });
  const usage = Promise.all([text(child.stdio[3]), text(child.stderr), once(child, 'exit')]).then(
    ([reported, stderr, [status]]) => {
      const wall = performance.now() - started;
      if (status !== 0 && status !== 1) throw new Error(`${args.join(' ')} ended with ${status}: ${stderr}`);
      const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(reported);
      return { wall, cpu: (userCPUTime + systemCPUTime) / 1000, memory: maxRSS / 1024 };
    },
  );
  return { child, started, usage };
}

/**
 * Runs each list of Node arguments in turn, `runs` times after one round that warms the disk cache,
 * so that a busy machine slows all alike. Gives the medians of each, and its last output.
 */
export async function interleave(commands, { runs, ...options }) {
  const samples = commands.map(() => []);
  const outputs = [];
  // A file, as skill-check exits before a pipe has taken all of its report.
  const outputFile = path.join(options.env.HOME, 'output');
  for (let round = 0; round <= runs; round++) {
    for (const [index, args] of commands.entries()) {
      const descriptor = fs.openSync(outputFile, 'w');
      const { child, usage } = startNode(args, options, descriptor);
      fs.closeSync(descriptor);
      child.stdin.end();
      const used = await usage;
      outputs[index] = fs.readFileSync(outputFile, 'utf8');
      if (round > 0) samples[index].push(used);
    }
  }
  return samples.map((used, index) => {
    const medianOf = (key) =>
      percentile(
        used.map((each) => each[key]),
        50,
      );
    return {
      wall: medianOf('wall'),
      cpu: medianOf('cpu'),
      memory: medianOf('memory'),
      stdout: outputs[index],
    };
  });
}

export function percentile(values, rank) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1];
}

/** Collects figures by name, and gives a row for each name. */
export function createSamples() {
  const samples = new Map();
  const record = (name, value) => (samples.get(name) ?? samples.set(name, []).get(name)).push(value);
  return {
    record,
    async time(name, act) {
      const started = performance.now();
      await act();
      record(`${name}, ms`, performance.now() - started);
    },
    rows: (title) =>
      [...samples].map(([name, values]) => ({
        [title]: name,
        samples: values.length,
        median: percentile(values, 50),
        p95: percentile(values, 95),
        worst: percentile(values, 100),
      })),
  };
}

export function usageColumns({ wall, cpu, memory }) {
  return { 'wall ms': wall, 'CPU ms': cpu, 'peak MB': memory };
}
