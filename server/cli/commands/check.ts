import { check } from '../../app/check.ts';
import type { Ports } from '../../app/ports.ts';
import { relativePath } from '../../catalog/paths.ts';
import { EXIT, type ExitStatus } from '../exit.ts';
import { formatJson } from '../formats/json.ts';
import type { Report } from '../formats/report.ts';
import { formatText } from '../formats/text.ts';
import { openTargets } from '../open.ts';
import { print, tell } from '../output.ts';

const FORMATS = { text: formatText, json: formatJson } satisfies Record<string, (report: Report) => string>;

export interface CheckOptions {
  readonly format: keyof typeof FORMATS;
  readonly strict?: boolean;
}

export async function runCheck(
  ports: Ports,
  paths: readonly string[],
  options: CheckOptions,
): Promise<ExitStatus> {
  const currentFolder = process.cwd();
  const results = (await openTargets(ports, paths)).map(({ workspace, targets }) =>
    check(workspace.snapshot(), targets),
  );
  const files = results.reduce((sum, result) => sum + result.files, 0);
  const diagnostics = results.flatMap((result) => result.diagnostics);
  for (const folder of results.flatMap((result) => result.unreadableFolders)) {
    tell(`warning: ${relativePath(currentFolder, folder)} cannot be read, so nothing in it was checked.`);
  }
  if (files === 0 && options.format !== 'text') tell('No skills found.');
  print(FORMATS[options.format]({ files, diagnostics, currentFolder }));
  return diagnostics.some(({ severity }) => severity === 'error' || options.strict)
    ? EXIT.refused
    : EXIT.fine;
}
