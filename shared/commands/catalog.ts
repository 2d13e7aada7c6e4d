import * as z from 'zod';
import { located, type Command } from './command.ts';

const namedSkill = located.extend({
  name: z.string().meta({ description: "The skill's visible name.", holds: 'skill' }),
});

export const catalogCommands = {
  list: {
    title: 'List skills',
    summary: 'Returns the catalog.',
    input: located,
    unlisted: true,
    returnsData: true,
  },
  enable: { title: 'Enable skill', summary: 'Enables a skill in this workspace.', input: namedSkill },
  disable: { title: 'Disable skill', summary: 'Disables a skill in this workspace.', input: namedSkill },
  doctor: {
    title: 'Check set-up',
    summary: 'Shows the roots, settings, trust and engine in use, and their faults.',
    input: located,
  },
} satisfies Record<string, Command>;
