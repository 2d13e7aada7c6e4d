import { PLUGIN_VERBS } from '../../../shared/plugin-verbs.ts';
import type { PluginOptions } from '../commands/plugin.ts';
import type { Subcommands } from '../subcommand.ts';

export function declarePluginCommands({ add, run }: Subcommands): void {
  const verbs = (): string[] =>
    Object.entries(PLUGIN_VERBS).map(
      ([verb, { usage, summary }]) => `  ${`${verb} ${usage}`.padEnd(19)}${summary}`,
    );
  add('plugin [action...]', 'list, install, update, remove, enable or disable plugins')
    .option('-y, --yes', 'agree without being asked, to hooks too')
    .option('--no-hooks', "with enable: leave the plugin's hooks off")
    .option('--json', 'print JSON')
    .addHelpText('after', () => `\nActions:\n${verbs().join('\n')}`)
    .action(
      run(async (ports, words: string[], options: PluginOptions) =>
        (await import('../commands/plugin.ts')).runPlugin(ports, words, options),
      ),
    );
}
