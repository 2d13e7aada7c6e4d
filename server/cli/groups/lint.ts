import { Option } from 'commander';
import { HOST_IDS } from '../../../shared/hosts.ts';
import type { CheckOptions } from '../commands/check/job.ts';
import { FORMATS } from '../formats/index.ts';
import type { Subcommands } from '../subcommand.ts';

export function declareLintCommands({ add, run }: Subcommands): void {
  add('check [path...]', 'lint every skill below the paths (default: the current folder)')
    .addOption(
      new Option('--format <format>', 'how to print findings').choices(Object.keys(FORMATS)).default('text'),
    )
    .option('--strict', 'fail on warnings too')
    .addOption(
      repeatable(
        new Option('--host <name>', 'an agent that must load every skill; may be repeated').choices(HOST_IDS),
      ),
    )
    .option('--fix', 'apply the safe fixes, then report what is left')
    .addOption(
      new Option('--diff', 'print what --fix would change, and write nothing').conflicts([
        'format',
        'updateBaseline',
      ]),
    )
    .option('--update-baseline', 'accept the present findings, so that only new ones are reported')
    .option('--no-baseline', 'report the findings that the baseline accepts too')
    .addOption(
      new Option('--watch', 'check again whenever a file changes').conflicts([
        'fix',
        'diff',
        'updateBaseline',
      ]),
    )
    .action(
      run(async (ports, paths: string[], options: CheckOptions) =>
        (await import('../commands/check/run.ts')).runCheck(ports, paths, options),
      ),
    );

  add('explain [rule]', "print a rule's page (default: list the rules)").action(
    run(async (_ports, rule: string | undefined) =>
      (await import('../commands/explain.ts')).runExplain(rule),
    ),
  );
}

/** One value for each use. Commander's own variadic option would swallow the paths after it. */
function repeatable(option: Option): Option {
  const { parseArg } = option;
  return option.argParser((value, earlier: unknown[] = []) => [...earlier, parseArg?.(value, undefined)]);
}
