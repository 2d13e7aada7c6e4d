import { failure } from '../../../shared/failure.ts';
import { commands, type CommandInput, type CommandName } from '../../../shared/commands/table.ts';
import { addRoot } from './add-root.ts';
import type { CommandContext } from './context.ts';
import { setEnabled } from './enable.ts';
import { list } from './list.ts';
import { newSkill } from './new-skill.ts';
import { plan, showPlan } from './plan.ts';
import { prepare } from './prepare.ts';
import { revokeTrust, trust } from './trust.ts';
import { showSkill } from './show-skill.ts';

type Handlers = { [Name in CommandName]: (context: CommandContext, input: CommandInput<Name>) => unknown };

const handlers: Handlers = {
  list,
  newSkill,
  addRoot,
  showSkill,
  plan,
  showPlan,
  prepare,
  trust: (context) => trust(context),
  revokeTrust,
  enable: (context, { name }) => setEnabled(context, name, true),
  disable: (context, { name }) => setEnabled(context, name, false),
};

/** Runs a command of the table on input from outside. A refusal is a `Failure`, never an exception. */
export async function runCommand<Name extends CommandName>(
  name: Name,
  context: CommandContext,
  input: unknown,
): Promise<unknown> {
  const parsed = commands[name].input.safeParse(input ?? {});
  if (parsed.success) return handlers[name](context, parsed.data as CommandInput<Name>);
  const issues = parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'input'}: ${message}`);
  return failure('invalid-input', `${commands[name].title}: ${issues.join('; ')}`);
}
