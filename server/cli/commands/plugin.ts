import type { Ports } from '../../app/ports.ts';
import { EXIT, type ExitStatus } from '../exit.ts';
import { openContext } from '../open.ts';
import { printJson, reportFailure } from '../output.ts';

export interface PluginOptions {
  readonly yes?: boolean;
  readonly hooks: boolean;
  readonly json?: boolean;
}

export async function runPlugin(
  ports: Ports,
  words: readonly string[],
  { yes, hooks, json }: PluginOptions,
): Promise<ExitStatus> {
  const context = await openContext(ports);
  const ui = json ? { ...context.ui, showReport: async () => {} } : context.ui;
  const { managePlugins } = await import('../../app/plugins/index.ts');
  const options = [...(yes ? ['--yes'] : []), ...(hooks ? [] : ['--no-hooks'])];
  const result = await managePlugins({ ...context, ui }, [...words, ...options]);
  if (!result.ok) return reportFailure(result, json);
  if (json) printJson(result);
  return EXIT.fine;
}
