import path from 'node:path';
import { newSkill } from '../../app/commands/new-skill.ts';
import type { Ports } from '../../app/ports.ts';
import { EXIT, type ExitStatus } from '../exit.ts';
import { openContext } from '../open.ts';
import { print, printable, reportFailure } from '../output.ts';

export interface NewOptions {
  readonly description?: string;
  readonly in?: string;
}

export async function runNew(ports: Ports, name: string, options: NewOptions): Promise<ExitStatus> {
  const context = await openContext(ports);
  const folder = options.in === undefined ? undefined : path.resolve(options.in);
  const ui = { ...context.ui, showFile: async () => {} };
  const created = await newSkill({ ...context, ui }, { name, description: options.description, folder });
  if (!created.ok) return reportFailure(created);
  print(printable(created.path));
  return EXIT.fine;
}
