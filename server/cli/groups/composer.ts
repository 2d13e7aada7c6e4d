import type { Subcommands } from '../subcommand.ts';

export function declareComposerCommands({ add, run }: Subcommands): void {
  add('plan <text>', 'show what a prompt would invoke, and run nothing (- reads standard input)')
    .option('--json', 'print JSON')
    .action(
      run(async (ports, text: string, options: { json?: boolean }) =>
        (await import('../commands/plan.ts')).runPlan(ports, text, options),
      ),
    );

  add(
    'edit <file>',
    "for an agent's $EDITOR: write in a composer, and leave the prepared prompt in the file",
  ).action(run(async (ports, file: string) => (await import('../commands/edit.ts')).runEdit(ports, file)));
}
