import { Option } from 'commander';
import type { PrepareCommandOptions } from '../commands/prepare.ts';
import type { TrustOptions } from '../commands/trust.ts';
import type { Subcommands } from '../subcommand.ts';

export function declarePrepareCommands({ add, run }: Subcommands): void {
  add('prepare [text]', "run a prompt's injections and hooks, and print it (- reads standard input)")
    .option('--json', 'print JSON')
    .addOption(new Option('--origin <origin>', 'who invokes').choices(['user', 'model']).default('user'))
    .option('--skill <name>', 'the one skill to invoke, in place of text')
    .option('--arguments <text>', "that skill's arguments")
    .action(
      run(async (ports, text: string | undefined, options: PrepareCommandOptions) =>
        (await import('../commands/prepare.ts')).runPrepare(ports, text, options),
      ),
    );

  add('trust', 'show all that this project could run, and ask whether to trust it')
    .option('-y, --yes', 'trust it without asking')
    .option('--revoke', 'withdraw all trust in this project')
    .action(
      run(async (ports, options: TrustOptions) =>
        (await import('../commands/trust.ts')).runTrust(ports, options),
      ),
    );
}
