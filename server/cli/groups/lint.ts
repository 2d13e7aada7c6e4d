import { Option } from 'commander';
import type { CheckOptions } from '../commands/check.ts';
import type { Subcommands } from '../subcommand.ts';

export function declareLintCommands({ add, run }: Subcommands): void {
  add('check [path...]', 'lint every skill below the paths (default: the current folder)')
    .addOption(
      new Option('--format <format>', 'how to print findings').choices(['text', 'json']).default('text'),
    )
    .option('--strict', 'fail on warnings too')
    .action(
      run(async (ports, paths: string[], options: CheckOptions) =>
        (await import('../commands/check.ts')).runCheck(ports, paths, options),
      ),
    );
}
