import * as z from 'zod';
import type { Ports } from '../../server/app/ports.ts';
import { createProgram, type Servers } from '../../server/cli/program.ts';
import type { Command } from '../../shared/commands/command.ts';
import { SLASH_ROWS, usageOf } from '../../shared/commands/slash.ts';
import { commands } from '../../shared/commands/table.ts';
import { generatedPage, table } from './markdown.ts';

const SLASH = `A draft is a command if it starts with \`/\`, a lower-case word, and a blank or the end. So \`/etc/hosts is wrong\` is prose,
and \`\\/new\` sends the text \`/new\`. An unknown command is [a finding](rules/unknown-command.md), and is not sent. Names and
arguments complete in a [composer](composer.md). Each command works in three ways:`;

const WAYS = [
  ['A composer', 'Write `/skills disable review`, then Send'],
  [
    'A terminal',
    "`skillwright run '/skills disable review'`. Add `--resume` to act on the last conversation",
  ],
  ['A client', '`workspace/executeCommand` of `skillwright.skills`, with `{"arguments": "disable review"}`'],
];

const COCKPITS = `With no arguments, \`/skills\`, \`/tools\`, \`/mode\`, \`/model\`, \`/help\` and the other commands that list things open a report.
In an editor each row has code actions, and the report is written again after one. In a terminal it goes to standard output.
Looking starts no conversation.`;

const CHOICES = `\`\`\`sh
skillwright run --mode edits --model my-model 'Rename the flag'
skillwright run --resume '/model my-other-model high'
\`\`\`

- Both belong to one conversation. A resume keeps them, and \`/new\` returns to [your settings](settings.md). Nothing in a repository sets either.
  Without \`--resume\`, a terminal starts a conversation for the choice, and that is then the last one.
- \`full-auto\` ends when the conversation is closed, and a resume says so. In a terminal, give \`--mode full-auto\` to each run.
  The model is told when it begins and ends. [Approvals](conversations.md#approvals) says what each mode allows.
- \`/mode plan\` selects an agent's own plan mode, where it has one. Our mode is then \`ask\`. In it, Gemini CLI withholds our Skill tool from the model.
- A mode holds from the next tool call, and a model from the next turn. A skill's own \`model\` and \`effort\` win for its turn.
- \`/model\` starts an agent to ask what it offers, and refuses any other model. Of an endpoint it reads \`/models\`, and only warns of a name that is not there.
  Completion asks no engine: it offers what your settings name and what \`/model\` has found. A model is not used with another agent than the one it was chosen for.`;

const NOTES = `- \`/tokens\` is an estimate, and cannot see an agent's own instructions and tools. \`/usage\` has the engine's own figures. No engine reports a quota.
- \`/btw\` runs in a [fork](conversations.md#forks) that gets the last 40,000 characters of the conversation and none of our tools. The workload \`btw\` chooses its model.
- \`/remember\` always means the bundled \`learn\`, also where a project has a skill of that name.
- A \`$name\` invokes a skill after \`/implement\` and \`/init\`. After any other command it is text.
- \`plan\` and \`prepare\` refuse a command, as it is no prompt. \`edit\` leaves one as typed, for your agent.`;

const EXECUTE = `Each is \`skillwright.NAME\` over \`workspace/executeCommand\`, and takes one object. \`uri\`, a file of the workspace to act in, may
always be given; \`?\` marks another key that may be absent. A refusal is \`{"ok": false, "error": {"code", "message"}}\`. The server
itself shows results and refusals to the user, except those of the commands that return data. Every slash command is here too,
with the key \`arguments\`.`;

export function commandsPage(): string {
  const others = Object.entries<Command>(commands).filter(([, { slash }]) => slash === undefined);
  return generatedPage(
    'shared/commands/, server/cli/groups/ and scripts/generate/commands-page.ts',
    '# Commands',
    '## The command line',
    '`skillwright COMMAND --help` explains each option. `--no-bundled` leaves out the skills that ship with skillwright.\nThe exit status is 0 for success, 1 for findings or a refusal, and 2 for wrong usage or settings.',
    table(['Command', 'Does', 'Options'], subcommandRows()),
    '## Slash commands',
    SLASH,
    table(['From', 'How'], WAYS),
    table(
      ['Command', 'Does'],
      SLASH_ROWS.map((row) => [`\`${usageOf(row)}\``, row.summary]),
    ),
    NOTES,
    '### Cockpits',
    COCKPITS,
    '### Mode and model',
    CHOICES,
    '## Execute-commands',
    EXECUTE,
    table(
      ['Name', 'Keys', 'Does'],
      others.map(([name, { input, summary }]) => [`\`${name}\``, keysOf(input), summary]),
    ),
  );
}

function subcommandRows(): string[][] {
  // Only an action would use these.
  const program = createProgram({} as Ports, {} as Servers);
  return program.commands.map((command) => [
    `\`${`${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim()}\``,
    command.description().replace(/^./, (first) => first.toUpperCase()),
    command.options.map(({ long }) => `\`${long}\``).join(' '),
  ]);
}

function keysOf({ shape }: z.ZodObject): string {
  return Object.entries<z.ZodType>(shape)
    .map(([key, schema]) => ({ key, isOptional: z.safeParse(schema, undefined).success }))
    .filter(({ key, isOptional }) => key !== 'uri' || !isOptional)
    .map(({ key, isOptional }) => `\`${key}${isOptional ? '?' : ''}\``)
    .join(', ');
}
