import type { Subcommands } from '../subcommand.ts';

export function declareComposerCommands({ add, run }: Subcommands): void {
  add('plan <text>', 'show what a prompt would invoke, and run nothing (- reads standard input)')
    .option('--json', 'print JSON')
    .action(
      run(async (ports, text: string, options: { json?: boolean }) =>
        (await import('../commands/plan.ts')).runPlan(ports, text, options),
      ),
    );
}
