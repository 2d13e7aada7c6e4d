import { slashInput, type Command } from './command.ts';

export const pluginCommands = {
  plugin: {
    title: 'Plugins',
    summary: 'Shows the plugins, or installs, updates, removes, enables or disables one.',
    input: slashInput,
    slash: '[list | show | install | update | remove | enable | disable | hooks | reload] [NAME]',
  },
} satisfies Record<string, Command>;
