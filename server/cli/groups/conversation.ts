import type { RunOptions } from '../commands/run.ts';
import type { Subcommands } from '../subcommand.ts';

export function declareConversationCommands({ add, run }: Subcommands): void {
  add('run [text]', 'send a prompt or a /command to the engine, and print the reply (- reads standard input)')
    .option('--skill <name...>', 'invoke these skills; a $ in the text is then literal')
    .option('--resume [id]', "continue a conversation (default: this project's last)")
    .option('--mode <mode>', 'first do /mode: ask, edits or full-auto')
    .option('--model <model>', 'first do /model')
    .action(
      run(async (ports, text: string | undefined, options: RunOptions) =>
        (await import('../commands/run.ts')).runRun(ports, text, options),
      ),
    );
}
