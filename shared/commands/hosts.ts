import { located, type Command } from './command.ts';

export const hostCommands = {
  hosts: {
    title: 'Agents as data',
    summary: 'Returns what each agent would load: of the given skill, or else of the workspace.',
    input: located,
    unlisted: true,
    returnsData: true,
  },
  showHosts: {
    title: 'Show which agents load it',
    summary: 'Opens a table of skills by agents, with reasons: of the given skill, or else of the workspace.',
    input: located,
  },
} satisfies Record<string, Command>;
