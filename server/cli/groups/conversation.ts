import type { RunOptions } from '../commands/run.ts';
import type { Subcommands } from '../subcommand.ts';

export function declareConversationCommands({ add, run }: Subcommands): void {
  add('run [text]', 'send a prompt or a /command to the engine, and print the reply (- reads standard input)')
    .option('--skill <name...>', 'invoke these skills; a $ in the text is then literal')
    .option('--resume [id]', "continue a conversation (default: this project's last)")
    .option('--mode <mode>', "set the conversation's mode first: ask, edits, full-auto or plan")
    .option('--model <model>', "set the conversation's model first, as /model does")
    .action(
      run(async (ports, text: string | undefined, options: RunOptions) =>
        (await import('../commands/run.ts')).runRun(ports, text, options),
      ),
    );
}
