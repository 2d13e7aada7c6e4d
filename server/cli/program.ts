import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../../shared/failure.ts';
import type { Ports } from '../app/ports.ts';
import type { ServeMcp } from './commands/mcp.ts';
import { EXIT } from './exit.ts';
import { declareAuthoringCommands } from './groups/authoring.ts';
import { declareCatalogCommands } from './groups/catalog.ts';
import { declareComposerCommands } from './groups/composer.ts';
import { declareConversationCommands } from './groups/conversation.ts';
import { declareLintCommands } from './groups/lint.ts';
import { declarePluginCommands } from './groups/plugins.ts';
import { declarePrepareCommands } from './groups/prepare.ts';
import { tell } from './output.ts';
import type { Subcommands } from './subcommand.ts';

/** The other front doors, which the command line only starts. */
export interface Servers {
  lsp(ports: Ports): Promise<void>;
  mcp: ServeMcp;
}

export function createProgram(ports: Ports, servers: Servers): Command {
  const program = new Command('skillwright')
    .description('Lint, edit and invoke Agent Skills.')
    .version(version)
    .option('--no-bundled', 'leave out the skills that ship with skillwright')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();

  const subcommands: Subcommands = {
    add: (usage, description) => program.command(usage).description(description),
    run:
      (action) =>
      async (...given) => {
        const environment = program.opts().bundled
          ? ports.environment
          : { ...ports.environment, bundledSkills: undefined };
        process.exitCode = (await action({ ...ports, environment }, ...given)) ?? EXIT.fine;
      },
  };
  declareLintCommands(subcommands);
  declareCatalogCommands(subcommands);
  declareAuthoringCommands(subcommands);
  declareComposerCommands(subcommands);
  declarePrepareCommands(subcommands);
  declareConversationCommands(subcommands);
  declarePluginCommands(subcommands);
  subcommands
    .add('lsp', 'start the language server')
    .option('--stdio', 'talk over standard input and output (the only transport)')
    .option('--clientProcessId <id>', 'exit when this process has ended')
    .action(subcommands.run(servers.lsp));
  subcommands
    .add('mcp [folder]', 'start the MCP server, for the workspace around the folder')
    .action(
      subcommands.run(async (own, folder: string | undefined) =>
        (await import('./commands/mcp.ts')).runMcp(own, servers.mcp, folder),
      ),
    );
  return program;
}

export async function runCli(ports: Ports, servers: Servers): Promise<void> {
  try {
    await createProgram(ports, servers).parseAsync();
  } catch (error) {
    // Commander has already said what was wrong.
    if (!(error instanceof CommanderError)) tell(`error: ${messageOf(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.fine : EXIT.usage;
  }
}
