import { failure, type Failure } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import { pluginFolderFor } from '../catalog/plugin-folder.ts';
import { decide } from '../permissions/decide.ts';
import { grantsOf } from '../permissions/grants.ts';
import { abridged, describeUncovered, fillInjection } from '../permissions/injection.ts';
import type { PlannedSkill } from '../plan/plan.ts';
import type { Substitutions } from '../syntax/arguments.ts';
import type { Injection } from '../syntax/body.ts';
import { textOf } from '../syntax/span.ts';
import { canRunElisp, NO_EMACS, runElisp } from './elisp.ts';
import { bashCommand, describeFailedRun } from './processes.ts';
import type { Runtime } from './runtime.ts';

const DEFAULT_SECONDS = 30;

/** The shell would make this a path from the top of the file system. */
const IN_PLUGIN_DATA = /\$\{?(?:CLAUDE|MEVEDEL)_PLUGIN_DATA\}?"?\//;

/** The code to run, where the skill's own rules and the user's allow it. Trust is checked apart. */
export function gateInjection(
  runtime: Runtime,
  planned: PlannedSkill,
  injection: Injection,
  values: Substitutions,
): string | Failure {
  const filled = fillInjection(injection, values);
  if ('reason' in filled) return denial(planned, injection, filled.reason);
  if (values.pluginFolder && IN_PLUGIN_DATA.test(textOf(planned.skill.text, injection.commandSpan)))
    return denial(planned, injection, "only hooks are given a plugin's data folder");
  const decision = decide(filled.use, {
    ...runtime.permissions,
    grants: grantsOf(planned.skill, values.pluginFolder),
  });
  if (decision.verdict === 'deny') return denial(planned, injection, decision.reason);
  if (decision.verdict === 'ask')
    return denial(planned, injection, describeUncovered(injection.language, decision.uncovered));
  return filled.code;
}

export function denial({ name, skill }: PlannedSkill, { commandSpan }: Injection, reason: string): Failure {
  const command = abridged(textOf(skill.text, commandSpan));
  return failure('injection-denied', `\`${name}\` may not run \`${command}\`: ${reason}.`);
}

/** Known before anything runs, so that no command runs in vain. */
export function missingEmacs(runtime: Runtime, { name, skill }: PlannedSkill): Failure | undefined {
  return skill.injections.some(({ language }) => language === 'elisp') && !canRunElisp(runtime)
    ? failure('injection-failed', `\`${name}\` has an Elisp injection. ${NO_EMACS}.`)
    : undefined;
}

/** The trimmed output. */
export async function runInjection(
  runtime: Runtime,
  { name, skill }: PlannedSkill,
  { language, commandSpan }: Injection,
  code: string,
): Promise<string | Failure> {
  const { snapshot, processes, signal } = runtime;
  const { project: folder, settings } = snapshot;
  const seconds = settings.injectionSeconds ?? DEFAULT_SECONDS;
  const outputBytes = LIMITS.injectionOutputBytes;
  const variables = { CLAUDE_PROJECT_DIR: folder, CLAUDE_PLUGIN_ROOT: pluginFolderFor(snapshot, skill) };
  const result = await (language === 'elisp'
    ? runElisp(runtime, code, folder, seconds)
    : processes.run({ command: bashCommand(code), folder, variables, seconds, outputBytes, signal }));
  if (result.end === 'exited' && result.status === 0) return result.stdout.trim();
  const isLispError = language === 'elisp' && result.end === 'exited' && result.status === 1;
  const how = isLispError
    ? `signalled an error: ${result.stderr.trim().slice(-1000)}`
    : describeFailedRun(result, seconds);
  const command = abridged(textOf(skill.text, commandSpan));
  return failure('injection-failed', `The command \`${command}\` of \`${name}\` ${how}`);
}
