import { COMMAND, interleave, usageColumns } from '../measure.mjs';

const COMMANDS = [
  ['--version'],
  ['check'],
  ['check', '--format', 'sarif'],
  ['check', '--diff'],
  ['list', '--json'],
  ['list', '--graph'],
];

export const scenarios = {
  cli: {
    about: 'Other commands, on a few skills and on a catalog of all',
    async run({ workloads, runs, env }) {
      const rows = [];
      for (const input of ['few', 'catalog']) {
        const { folder, skills } = workloads[input]();
        const commands = [...COMMANDS, ['check', skills[0]]];
        const results = await interleave(
          commands.map((args) => [COMMAND, ...args]),
          { cwd: folder, env, runs },
        );
        const labelOf = (args) => args.join(' ').replace(skills[0], 'FILE');
        rows.push(
          ...results.map((used, index) => ({
            input,
            command: labelOf(commands[index]),
            ...usageColumns(used),
          })),
        );
      }
      return rows;
    },
  },
};
