import { slashInput, type Command } from './command.ts';

const slash = (title: string, usage: string, summary: string): Command & { input: typeof slashInput } => ({
  title,
  summary,
  input: slashInput,
  slash: usage,
});

export const cockpitCommands = {
  help: slash('List commands', '[COMMAND]', 'Lists the commands, or explains one.'),
  skills: slash(
    'Manage skills',
    '[list | help NAME | enable NAME | disable NAME]',
    "Lists this workspace's skills, or explains, enables or disables one.",
  ),
  tools: slash(
    'Show tools',
    '[list | help NAME]',
    "Lists the model's tools, and which of them need approval.",
  ),
  mode: slash(
    'Choose permission mode',
    '[ask | edits | full-auto | plan]',
    'Shows or sets what this conversation may do without asking.',
  ),
  edits: slash(
    'Toggle asking for edits',
    '',
    'Switches the mode between `ask` and `edits`, never to `full-auto`.',
  ),
  model: slash(
    'Choose model',
    '[MODEL | TIER | default] [EFFORT]',
    "Lists the engine's models, or sets this conversation's model and effort.",
  ),
  tokens: slash('Show context size', '', 'Estimates what the next request carries, part by part.'),
  usage: slash(
    'Show tokens used',
    '',
    'Shows the tokens that the engine has reported for this conversation.',
  ),
  prompt: slash('Show last prompt', '', 'Shows the last prompt that was prepared. It runs nothing.'),
  init: slash(
    'Set up AGENTS.md',
    '[FOCUS]',
    "Asks the model to write or improve the project's `AGENTS.md` and skills.",
  ),
  remember: slash(
    'Save what was learned',
    '[FOCUS]',
    'Invokes the bundled `learn` skill, which writes down what is worth keeping from this conversation.',
  ),
  btw: slash(
    'Ask a side question',
    'QUESTION',
    'Answers a question about this conversation without adding to it, also during a turn.',
  ),
} satisfies Record<string, Command>;
