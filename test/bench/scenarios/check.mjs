import { COMMAND, interleave, usageColumns } from '../measure.mjs';
import { installPeer } from '../peer.mjs';

const OURS = [COMMAND, 'check', '--format', 'json'];
// Without these flags it installs and runs a scanner.
const PEER_ARGUMENTS = ['check', '.', '--no-security-scan', '--no-installs', '--format', 'json'];

function beside(...names) {
  return async ({ workloads, runs, env }) => {
    const peer = [installPeer('skill-check', '1.2.0'), ...PEER_ARGUMENTS];
    const rows = [];
    for (const name of names) {
      const cwd = workloads[name]().folder;
      const [ours, theirs, bare] = await interleave([OURS, peer, ['-e', '0']], { cwd, env, runs });
      const row = (command, used, skills, lead) => ({
        input: name,
        command,
        skills,
        ...usageColumns(used),
        lead,
      });
      const ratio = (key) => `${(theirs[key] / ours[key]).toFixed(1)}x ${key}`;
      rows.push(
        row('skillwright', ours, JSON.parse(ours.stdout).files, `${ratio('wall')}, ${ratio('cpu')}`),
        row('skill-check', theirs, JSON.parse(theirs.stdout).summary.skillCount),
        row('node -e 0', bare),
      );
    }
    return rows;
  };
}

export const scenarios = {
  'check-small': {
    about: '`check` beside skill-check on one and on a few skills',
    run: beside('one', 'few'),
  },
  'check-all': { about: '`check` beside skill-check on every skill', run: beside('all') },
  'check-tenfold': { about: '`check` beside skill-check on ten renamed copies', run: beside('tenfold') },
};
