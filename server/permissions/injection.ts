import type { Substitutions } from '../syntax/arguments.ts';
import type { Injection } from '../syntax/body.ts';
import type { ToolUse } from './decide.ts';
import { fillElisp } from './elisp-fill.ts';
import { fillShell } from './shell-fill.ts';
import type { Unfillable } from './slots.ts';

export interface FilledInjection {
  /** The script or the Elisp to run. */
  readonly code: string;
  readonly use: ToolUse;
}

export function fillInjection(
  { language, command }: Injection,
  values: Substitutions,
): FilledInjection | Unfillable {
  if (language === 'elisp') {
    const filled = fillElisp(command, values);
    return 'reason' in filled ? filled : { code: filled.code, use: { tool: 'Eval' } };
  }
  const filled = fillShell(command, values);
  if ('reason' in filled) return filled;
  return { code: filled.script, use: { tool: 'Bash', command: filled.script, parts: filled.parts ?? null } };
}

/** Why no grant covers an injection. `uncovered` is its first command without a rule, if it is not complex. */
export function describeUncovered(language: Injection['language'], uncovered: string | undefined): string {
  if (language === 'elisp') return '`allowed-tools` has no `Eval` rule';
  return uncovered === undefined
    ? 'no pattern covers shell syntax such as a redirection, a variable or a wildcard, and `allowed-tools` has no bare `Bash` rule'
    : `no rule in \`allowed-tools\` covers \`${abridged(uncovered)}\``;
}

/** The start of a command, for a message. */
export function abridged(command: string): string {
  const [line = ''] = command.trim().split(/\r?\n/, 1);
  return line.length > 80 || line.length < command.trim().length ? `${line.slice(0, 80)}…` : line;
}
