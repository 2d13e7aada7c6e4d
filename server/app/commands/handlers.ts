import { failure } from '../../../shared/failure.ts';
import { commands, type CommandInput, type CommandName } from '../../../shared/commands/table.ts';
import { addRoot } from './add-root.ts';
import { compose } from './compose.ts';
import type { CommandContext } from './context.ts';
import { setEnabled } from './enable.ts';
import { help } from './help.ts';
import { hosts, showHosts } from './hosts.ts';
import { list } from './list.ts';
import { newSkill } from './new-skill.ts';
import { plan, showPlan } from './plan.ts';
import { prepare } from './prepare.ts';
import { revokeTrust, trust } from './trust.ts';
import { showPrompt } from './show-prompt.ts';
import { showSkill } from './show-skill.ts';
import { skills } from './skills.ts';

type Handlers = { [Name in CommandName]: (context: CommandContext, input: CommandInput<Name>) => unknown };

const conversation = (): Promise<typeof import('../conversation/index.ts')> =>
  import('../conversation/index.ts');

const handlers: Handlers = {
  list,
  doctor: async (context) => (await import('../doctor/doctor.ts')).doctor(context),
  hosts,
  showHosts,
  newSkill,
  addRoot,
  showSkill,
  plan,
  showPlan,
  showPrompt,
  compose,
  prepare,
  trust: (context) => trust(context),
  revokeTrust,
  plugin: async (context, input) => (await import('../plugins/index.ts')).plugin(context, input),
  enable: (context, { name }) => setEnabled(context, name, true),
  disable: (context, { name }) => setEnabled(context, name, false),
  help,
  skills,
  tools: async (context, input) => (await conversation()).tools(context, input),
  mode: async (context, input) => (await conversation()).mode(context, input),
  edits: async (context) => (await conversation()).edits(context),
  model: async (context, input) => (await conversation()).model(context, input),
  tokens: async (context) => (await conversation()).tokens(context),
  usage: async (context) => (await conversation()).usage(context),
  prompt: async (context) => (await conversation()).lastPrompt(context),
  init: async (context, input) => (await conversation()).init(context, input),
  remember: async (context, input) => (await conversation()).remember(context, input),
  btw: async (context, input) => (await conversation()).btw(context, input),
  review: async (context, input) => (await conversation()).review(context, input),
  verify: async (context, input) => (await conversation()).verify(context, input),
  worktree: async (context, input) => (await conversation()).worktree(context, input),
  send: async (context, input) => (await conversation()).send(context, input, runCommand),
  run: async (context, input) => (await conversation()).run(context, input, runCommand),
  stop: async (context) => (await conversation()).stop(context),
  new: async (context) => (await conversation()).startNew(context),
  resume: async (context, input) => (await conversation()).resume(context, input),
  clear: async (context) => (await conversation()).clear(context),
  compact: async (context, input) => (await conversation()).compact(context, input),
  queue: async (context, input) => (await conversation()).queue(context, input),
  implement: async (context, input) => (await conversation()).implement(context, input),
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
