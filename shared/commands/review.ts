import { slashInput, type Command } from './command.ts';

const TARGET = 'current | HEAD | branch:NAME | commit:REV | INSTRUCTIONS';

export const reviewCommands = {
  review: {
    title: 'Review a change',
    summary: 'Has a read-only fork review a change. Its findings become diagnostics.',
    input: slashInput,
    slash: `[${TARGET} | --clear]`,
  },
  verify: {
    title: 'Verify a change',
    summary: 'Has a fork try to make a change fail, and give a verdict.',
    input: slashInput,
    slash: `[${TARGET}]`,
  },
  worktree: {
    title: 'Worktrees',
    summary: 'Shows the Git worktrees, or creates one with a conversation of its own.',
    input: slashInput,
    slash: '[status | list | open NAME | create [NAME] [--for "PURPOSE"] [--clean]]',
  },
} satisfies Record<string, Command>;
