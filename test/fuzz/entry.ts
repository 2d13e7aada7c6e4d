// What Jazzer.js loads. It notes each fault and goes on, so that a shallow one does not hide the rest.
import fs from 'node:fs';
import { TARGETS } from './targets/index.ts';

export { ODD_WORDS } from './target.ts';
export { TARGETS };

/** In CPU time, as the machine may be busy. */
const SLOW_MICROSECONDS = 1_000_000;

/** The shortest input for each broken invariant. */
const faults = {};

function note(fault: string, input: string) {
  if (faults[fault]?.length <= input.length) return;
  faults[fault] = input;
  fs.writeFileSync('faults.json', JSON.stringify(faults, null, 2));
}

export async function fuzz(bytes: Buffer) {
  const input = bytes.toString();
  const before = process.cpuUsage();
  try {
    await TARGETS[process.env.FUZZ_TARGET].check(input);
  } catch (error) {
    note(error.message.split('\n')[0], input);
  }
  if (process.cpuUsage(before).user > SLOW_MICROSECONDS) note('it is done within a second', input);
}
