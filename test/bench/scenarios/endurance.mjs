import { execFileSync, execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { skillBuffer } from '../buffers.mjs';
import { openInServer } from '../editor.mjs';
import { COMMAND, createSamples, interleave } from '../measure.mjs';

const EDITS = 10_000;
const EDITS_PER_READING = 2000;
const CHANGED_SKILLS = 1000;
const CHECKOUTS = 6;
const PATIENCE_MILLISECONDS = 60_000;

/** Commits two branches, and gives for each what `check` finds there. `changed` edits, renames and removes skills. */
async function commitBranches({ folder, skills }, spared, env) {
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: folder, env, stdio: 'pipe' });
  const commit = async () => {
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Skills');
    const command = [COMMAND, 'check', '--format', 'json'];
    const [{ stdout }] = await interleave([command], { cwd: folder, env, runs: 0 });
    return summarise(JSON.parse(stdout).diagnostics);
  };
  git('init', '--initial-branch', 'original');
  const original = await commit();
  git('checkout', '-b', 'changed');
  for (const [index, skill] of skills.slice(0, CHANGED_SKILLS).entries()) {
    if (skill === spared) continue;
    const text = fs.readFileSync(skill, 'utf8');
    if (index % 20 === 0) fs.rmSync(skill);
    else if (index % 20 === 1) fs.writeFileSync(skill, text.replace(/^name: */m, '$&renamed-'));
    else fs.writeFileSync(skill, `${text}\n\nSee [the guide](gone-${index}.md).\n`);
  }
  const changed = await commit();
  git('checkout', 'original');
  return { changed, original };
}

function summarise(findings) {
  return findings
    .map((each) => `${each.path}:${each.line}: ${each.rule}`)
    .sort()
    .join('\n');
}

function shownIn(server, folder) {
  const findings = [...server.shown].flatMap(([uri, diagnostics]) => {
    const file = path.relative(folder, fileURLToPath(uri)).replaceAll(path.sep, '/');
    return diagnostics.map(({ range, code }) => ({ path: file, line: range.start.line + 1, rule: code }));
  });
  return summarise(findings);
}

function residentMegabytes(pid) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;
}

async function run({ workloads, env }) {
  const workload = workloads.disposable('endurance');
  const { folder } = workload;
  const { file, text, end, cursor } = skillBuffer(workload);
  const expected = await commitBranches(workload, file, env);
  const { record, time, rows } = createSamples();
  const server = await openInServer(folder, file, text, env);
  const complete = () => server.request('textDocument/completion', { position: cursor });
  await server.request('workspace/symbol', { query: 'review' });

  for (let count = 1; count <= EDITS; count++) {
    await time('edit to diagnostics', () => server.type(end, 'ab'[count % 2], count === 1 ? 0 : 1));
    await time('completion', complete);
    if (count % EDITS_PER_READING === 0)
      record(`memory after ${count} edits, MB`, residentMegabytes(server.pid));
  }

  await server.replaceAll(fs.readFileSync(file, 'utf8'));
  for (let count = 1; count <= CHECKOUTS; count++) {
    const branch = count % 2 ? 'changed' : 'original';
    let ended;
    const checkout = promisify(execFile)('git', ['checkout', branch], { cwd: folder, env });
    void checkout.then(() => (ended = performance.now()));
    while (!ended || shownIn(server, folder) !== expected[branch]) {
      if (performance.now() - ended > PATIENCE_MILLISECONDS)
        throw new Error(`On the branch ${branch}, the server's diagnostics differ from those of \`check\`.`);
      await time('hover during a checkout', () =>
        server.request('textDocument/hover', { position: { line: 1, character: 1 } }),
      );
      await sleep(20);
    }
    record('end of a checkout to the findings of `check`, ms', performance.now() - ended);
    record(`memory after checkout ${count}, MB`, residentMegabytes(server.pid));
  }
  record('peak memory, MB', (await server.close()).memory);
  return rows(`${workload.skills.length.toLocaleString('en')} skills`);
}

export const scenarios = {
  'lsp-endurance': {
    about: 'The language server over 10,000 edits, and Git checkouts that change 1,000 skills',
    run,
  },
};
