import { Option } from 'commander';
import type { HostsOptions } from '../commands/hosts.ts';
import type { ListOptions } from '../commands/list.ts';
import type { Subcommands } from '../subcommand.ts';

export function declareCatalogCommands({ add, run }: Subcommands): void {
  add('list', 'list the skills that can be invoked here')
    .option('--json', 'print JSON')
    .addOption(new Option('--graph', 'draw the dependencies between skills as Mermaid').conflicts('json'))
    .action(
      run(async (ports, options: ListOptions) =>
        (await import('../commands/list.ts')).runList(ports, options),
      ),
    );

  add('hosts [path...]', 'say what each agent would load, and why not')
    .option('--json', 'print JSON')
    .action(
      run(async (ports, paths: string[], options: HostsOptions) =>
        (await import('../commands/hosts.ts')).runHosts(ports, paths, options),
      ),
    );

  for (const verb of ['enable', 'disable']) {
    add(`${verb} <name>`, `${verb} a skill in this workspace`).action(
      run(async (ports, name: string) =>
        (await import('../commands/enable.ts')).runEnable(ports, name, verb === 'enable'),
      ),
    );
  }

  add('doctor', 'say which roots, settings, trust and engine are in use, and what is wrong with them')
    .option('--json', 'print JSON')
    .action(
      run(async (ports, options: { json?: boolean }) =>
        (await import('../commands/doctor.ts')).runDoctor(ports, options),
      ),
    );
}
