import * as z from 'zod';
import { located, type Command } from './command.ts';

/** The draft at `line` of the composer at `uri`. */
export const draft = located.extend({
  line: z.int().min(0).optional().describe('A line of the draft, from zero. Default: the last draft.'),
});

export const draftOrText = draft.extend({
  text: z.string().optional().describe('A draft, in place of a composer.'),
});

export const composerCommands = {
  plan: {
    title: 'Plan',
    summary: 'Returns what a draft would invoke. It runs nothing.',
    input: draftOrText,
    unlisted: true,
    returnsData: true,
  },
  showPlan: {
    title: 'Show plan',
    summary: 'Shows what the draft would invoke. It runs nothing.',
    input: draft,
  },
  showPrompt: {
    title: 'Show prompt',
    summary: 'Prepares the draft, which runs its injections and hooks, and shows what the model would get.',
    input: draft,
  },
  compose: {
    title: 'Open composer',
    summary: 'Opens a composer. From a SKILL.md, it starts with that skill.',
    input: located,
  },
} satisfies Record<string, Command>;
