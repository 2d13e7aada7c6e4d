import type { NewOptions } from '../commands/new.ts';
import type { Subcommands } from '../subcommand.ts';

export function declareAuthoringCommands({ add, run }: Subcommands): void {
  add('new <name>', 'create a skill that every agent loads, and print its path')
    .option('--description <text>', 'what it does and when to use it')
    .option('--in <folder>', 'the folder of skills to put it in')
    .action(
      run(async (ports, name: string, options: NewOptions) =>
        (await import('../commands/new.ts')).runNew(ports, name, options),
      ),
    );
}
