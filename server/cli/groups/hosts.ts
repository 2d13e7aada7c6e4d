import type { HostsOptions } from '../commands/hosts.ts';
import type { Subcommands } from '../subcommand.ts';

export function declareHostCommands({ add, run }: Subcommands): void {
  add('hosts [path...]', 'say what each agent would load, and why not')
    .option('--json', 'print JSON')
    .action(
      run(async (ports, paths: string[], options: HostsOptions) =>
        (await import('../commands/hosts.ts')).runHosts(ports, paths, options),
      ),
    );
}
