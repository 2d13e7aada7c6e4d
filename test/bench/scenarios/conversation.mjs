import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openInServer } from '../editor.mjs';
import { percentile } from '../measure.mjs';

const SENDS = 40;
const RECORDS = 10_000;
const RESUMED_ID = 'long';

/** A model that answers at once, and says when each request's first byte came. */
async function startModel() {
  const server = http.createServer((request, response) => {
    server.emit('arrived', performance.now());
    const chunk = { choices: [{ index: 0, delta: { content: 'Done.' }, finish_reason: 'stop' }] };
    request.resume().on('end', () => response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/** Turns of six records, each with a call, in about 3 KB. */
function writeLongLog(state, project) {
  const records = [{ type: 'start', version: 1, id: RESUMED_ID, project, catalog: '' }];
  for (let turn = 0; records.length < RECORDS; turn++) {
    const text = `Question ${turn}: ${'what does this do? '.repeat(10)}`;
    const call = { id: `call_${turn}`, name: 'Bash', input: { command: 'git status' } };
    records.push(
      { type: 'prompt', draft: { text }, prompt: text, invocations: [], session: { engine: 'openai' } },
      { type: 'reply', text: 'Let me look.', calls: [call] },
      { type: 'call', ...call },
      { type: 'result', id: call.id, text: 'modified: src/some/file.ts\n'.repeat(40) },
      { type: 'reply', text: 'It does this and that.\n'.repeat(40) },
      { type: 'end', outcome: 'done' },
    );
  }
  const folder = path.join(state, 'skillwright/conversations', RESUMED_ID);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(
    path.join(folder, 'log.jsonl'),
    records.map((each) => `${JSON.stringify(each)}\n`).join(''),
  );
}

async function measure({ folder }, runs, env, model) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-bench-'));
  const engine = { type: 'openai', baseUrl: `http://127.0.0.1:${model.address().port}/v1`, model: 'mock' };
  fs.mkdirSync(path.join(scratch, 'skillwright'));
  fs.writeFileSync(path.join(scratch, 'skillwright/config.json'), JSON.stringify({ engine }));
  fs.mkdirSync(path.join(scratch, '.agents/skills/bench'), { recursive: true });
  fs.writeFileSync(
    path.join(scratch, '.agents/skills/bench/SKILL.md'),
    '---\ndescription: Times.\n---\nReview it.\n',
  );
  writeLongLog(path.join(scratch, 'state'), fs.realpathSync(folder));

  const composer = path.join(folder, 'bench.compose.md');
  const variables = {
    ...env,
    HOME: scratch,
    XDG_CONFIG_HOME: scratch,
    XDG_STATE_HOME: path.join(scratch, 'state'),
  };
  const samples = { 'resume 10,000 records': [], 'Send to first byte': [] };
  for (let run = 1; run <= runs; run++) {
    const server = await openInServer(folder, composer, '$bench src', variables);
    const { execute } = server;
    // This waits for the index, so that the first use of the conversation's code is all that is added.
    await execute('plan');
    const before = performance.now();
    await execute('resume', { arguments: RESUMED_ID });
    samples['resume 10,000 records'].push(performance.now() - before);
    await execute('new');

    // The first Send starts the engine. Each follows a keystroke, as that is when caches are cold.
    for (let count = 0; run === runs && count <= SENDS; count++) {
      await server.type({ line: 0, character: '$bench '.length }, 'a');
      const arrived = once(model, 'arrived');
      const started = performance.now();
      await execute('send');
      const [at] = await arrived;
      if (count > 0) samples['Send to first byte'].push(at - started);
      await sleep(200);
    }
    await server.close();
  }
  fs.rmSync(scratch, { recursive: true });
  return samples;
}

export const scenarios = {
  conversation: {
    about: 'Send and resume in the language server, with a model on loopback',
    async run({ workloads, runs, env }) {
      const model = await startModel();
      const rows = [];
      for (const input of ['few', 'catalog']) {
        for (const [step, values] of Object.entries(await measure(workloads[input](), runs, env, model))) {
          const [median, p95] = [50, 95].map((rank) => percentile(values, rank));
          rows.push({ input, step, samples: values.length, 'median, ms': median, 'p95, ms': p95 });
        }
      }
      model.close();
      return rows;
    },
  },
};
