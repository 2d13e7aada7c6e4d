import * as z from 'zod';
import { located, slashInput, type Command } from './command.ts';
import { draft } from './composer.ts';

export const conversationCommands = {
  send: {
    title: 'Send',
    summary: 'Sends the draft, or queues it while a turn is running. The reply goes to the transcript.',
    input: draft,
  },
  stop: { title: 'Stop', summary: 'Stops the running turn. The queue is kept.', input: draft },
  run: {
    title: 'Run',
    summary: 'Sends a prompt, or runs a /command.',
    input: located.extend({
      text: z.string().describe('A prompt or a /command.'),
      skills: z.array(z.string()).optional().describe('Skills to invoke. A `$` in the text is then literal.'),
    }),
  },
  new: {
    title: 'New conversation',
    summary: 'Starts a conversation, with the catalog as it is now.',
    input: slashInput,
    slash: '',
  },
  resume: {
    title: 'Resume conversation',
    summary: 'Continues a conversation, with its catalog and project. With no id, lists them.',
    input: slashInput,
    slash: '[ID]',
  },
  clear: {
    title: 'Clear conversation',
    summary: 'Has the model forget all but the catalog. The log is kept.',
    input: slashInput,
    slash: '',
  },
  compact: {
    title: 'Compact conversation',
    summary: 'Replaces the turns so far with a summary.',
    input: slashInput,
    slash: '[WHAT TO KEEP]',
  },
  queue: {
    title: 'Show queue',
    summary: 'Shows, continues or changes the queue of drafts.',
    input: slashInput,
    slash: '[send | clear | remove ID]',
  },
  implement: {
    title: 'Implement this file with…',
    summary: 'Sends a file as a plan to carry out. Each `$skill` after it is attached, or nothing is sent.',
    input: slashInput,
    slash: 'FILE [$SKILL…] [INSTRUCTIONS]',
  },
} satisfies Record<string, Command>;
