import * as z from 'zod';
import { located, type Command } from './command.ts';

export const authoringCommands = {
  newSkill: {
    title: 'New skill',
    summary: 'Creates a skill that every agent loads, and opens it.',
    input: located.extend({
      name: z.string().describe('Name of the new skill.'),
      description: z.string().optional().describe('What it does and when to use it.'),
    }),
  },
  addRoot: {
    title: 'Add skill root',
    summary: "Adds a folder to `roots` in the project's settings, so that its skills can be invoked.",
    input: z.object({ uri: z.string().meta({ description: 'Folder of skills.', holds: 'folder' }) }),
  },
  showSkill: {
    title: 'Show skill summary',
    summary: 'Shows which agents load the skill, what it costs, and what uses it.',
    input: located,
  },
} satisfies Record<string, Command>;
