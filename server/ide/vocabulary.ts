import type { HookEventName } from '../syntax/hooks.ts';
import type { Term } from './terms.ts';

function terms(entries: Readonly<Record<string, string>>, rest: Partial<Term> = {}): Term[] {
  return Object.entries(entries).map(([name, documentation]) => ({
    name,
    documentation,
    hosts: ['claude'],
    ...rest,
  }));
}

/** For `allowed-tools`. Agents have more, and so have MCP servers. */
export const TOOLS: readonly Term[] = [
  ...terms({
    Bash: 'Shell commands. `Bash(git log:*)` allows only those that start with `git log`; `Bash` alone allows all.',
    Read: 'Reading files. `Read(docs/**)` narrows it by a glob.',
    Edit: 'Changing files. `Edit(src/**)` narrows it by a glob.',
    Write: 'Creating and replacing files. `Write(out/**)` narrows it by a glob.',
    Grep: 'Searching the contents of files.',
    Glob: 'Finding files by name.',
    WebFetch: 'Fetching a page. `WebFetch(domain:example.com)` narrows it by host.',
    WebSearch: 'Searching the web.',
    Agent: 'Starting a subagent. `Agent(reviewer)` narrows it by name.',
    Skill: 'Invoking another skill. `Skill(review)` narrows it by name.',
  }),
  ...terms({ Eval: "Evaluating Elisp in the user's Emacs. An `!el` injection needs it." }, { hosts: [] }),
  ...terms(
    { AskUserQuestion: 'Asking the user to choose.', NotebookEdit: 'Changing a Jupyter notebook.' },
    { isForeign: true },
  ),
];

/** For `ptc-primitives`: the tools of the direct engine. */
export const PRIMITIVES: readonly Term[] = terms(
  {
    Bash: 'Runs a shell command.',
    Read: "Reads a skill's file by its `skill://` address.",
    Skill: 'Invokes a skill.',
    ListSkills: 'Searches the catalog.',
  },
  { hosts: [] },
);

export const HOOK_EVENT_TERMS: readonly Term[] = terms({
  PreToolUse:
    "Before a tool runs. It may deny, ask, add context or rewrite the input. The matcher sees the tool's name.",
  PostToolUse:
    "After a tool has run. It may add context or replace the result. The matcher sees the tool's name.",
  PostToolUseFailure:
    "After a tool has failed. It may add context or replace the result. The matcher sees the tool's name.",
  PermissionRequest:
    "Before the user is asked to allow a tool. It may allow, deny or ask. The matcher sees the tool's name.",
  PermissionDenied: "After a tool was denied. It may add context. The matcher sees the tool's name.",
  UserPromptSubmit: 'Before a prompt is sent. It may block, add context or rewrite.',
  UserPromptExpansion: "After a skill's injections have run. It may block, add context or rewrite the body.",
  Stop: 'When the turn has ended.',
  StopFailure: 'When the turn has ended in an error.',
  SessionStart:
    'When a conversation starts. It may add context. The matcher sees `startup`, `resume`, `clear` or `compact`.',
  SessionEnd: 'When a conversation ends. The matcher sees the reason.',
  SubagentStart: 'Before a fork starts. It may block or add context. The matcher sees its role.',
  SubagentStop: 'When a fork has ended. The matcher sees its role.',
  PreCompact: 'Before compaction. It may block or add context. The matcher sees `manual` or `auto`.',
  PostCompact: 'After compaction. The matcher sees `manual` or `auto`.',
} satisfies Record<HookEventName, string>);

export const HOOK_GROUP_KEYS: readonly Term[] = terms({
  matcher: 'Names joined by `|`, or a regular expression. Without it, the handlers always run.',
  hooks: 'The handlers, which run in order.',
});

export const HOOK_HANDLER_KEYS: readonly Term[] = [
  ...terms({
    type: 'The kind of handler, usually `command`.',
    command: 'What to run. It reads the event as JSON on standard input, and exits with 2 to block.',
    timeout: 'In seconds. skillwright waits 30 by default, and at most 120.',
  }),
  ...terms(
    { failClosed: '`true` makes a failure or a timeout of the handler block. Default: `false`.' },
    { hosts: [] },
  ),
];

export const HOOK_TYPES: readonly Term[] = [
  ...terms({ command: 'A shell command.' }),
  ...terms({ elisp: "Elisp, evaluated in the user's Emacs." }, { hosts: [] }),
];
