import fs from 'node:fs';
import path from 'node:path';
import { skillBuffer } from '../buffers.mjs';
import { COMMAND, interleave, usageColumns } from '../measure.mjs';

const COMMANDS = [
  ['--version'],
  ['check'],
  ['check', 'FILE'],
  ['check', '--format', 'sarif'],
  ['check', '--diff'],
  ['list', '--json'],
  ['list', '--graph'],
  ['hosts'],
  ['doctor'],
  ['plan', '$frontend a page'],
  ['prepare', '$frontend a page'],
];

async function rowsOf(input, commands, options, file) {
  const results = await interleave(
    commands.map((args) => [COMMAND, ...args.map((each) => (each === 'FILE' ? file : each))]),
    options,
  );
  return results.map((used, index) => ({ input, command: commands[index].join(' '), ...usageColumns(used) }));
}

/** Skills `s0`, `s1`… in a root, each of which attaches those that `attachedBy` numbers. */
function writeGraph(folder, count, attachedBy) {
  for (let index = 0; index < count; index++) {
    const skill = path.join(folder, `.agents/skills/s${index}`);
    const body = attachedBy(index).map((other) => `!$s${other}\n`);
    fs.mkdirSync(skill, { recursive: true });
    fs.writeFileSync(
      path.join(skill, 'SKILL.md'),
      `---\nname: s${index}\ndescription: Use for step ${index}.\n---\n${body.join('')}Do step ${index}.\n`,
    );
  }
}

const GRAPHS = {
  chain: (count) => (index) => (index < count - 1 ? [index + 1] : []),
  diamond: (count) => (index) =>
    index === 0 ? Array.from({ length: count - 2 }, (_, at) => at + 1) : index < count - 1 ? [count - 1] : [],
};

export const scenarios = {
  'cli-commands': {
    about: 'Other commands, with a few skills and with all in a root',
    async run({ workloads, runs, env }) {
      const rows = [];
      for (const input of ['fewCatalog', 'catalog']) {
        const { folder, skills } = workloads[input]();
        rows.push(...(await rowsOf(input, COMMANDS, { cwd: folder, env, runs }, skills[0])));
      }
      return rows;
    },
  },
  'cli-extremes': {
    about: '`check` in a monorepo and on a skill of 300 KB; `prepare` on long and wide graphs of attachments',
    async run({ workloads, runs, env }) {
      const rows = await rowsOf('monorepo', [['check']], { cwd: workloads.monorepo().folder, env, runs });
      const long = workloads.empty('long');
      fs.writeFileSync(path.join(long, 'SKILL.md'), skillBuffer(workloads.all(), 300_000).text);
      rows.push(...(await rowsOf('300 KB', [['check']], { cwd: long, env, runs })));
      for (const [shape, graphOf] of Object.entries(GRAPHS)) {
        for (const count of [250, 1000]) {
          const cwd = workloads.empty(`${shape}-${count}`);
          writeGraph(cwd, count, graphOf(count));
          rows.push(...(await rowsOf(`${shape} of ${count}`, [['prepare', '$s0']], { cwd, env, runs })));
        }
      }
      return rows;
    },
  },
};
