import fs from 'node:fs';
import type { World } from '../support/world.ts';

/** The command lines of the live processes that work in a world's project. For Linux. */
export function processesIn({ project }: World) {
  return fs.readdirSync('/proc').flatMap((pid) => {
    try {
      const isInside = /^\d+$/.test(pid) && fs.readlinkSync(`/proc/${pid}/cwd`) === project;
      return isInside ? fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ') : [];
    } catch {
      return [];
    }
  });
}
