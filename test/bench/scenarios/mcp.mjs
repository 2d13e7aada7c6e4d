import readline from 'node:readline';
import { COMMAND, percentile, startNode } from '../measure.mjs';

const CALLS = 40;

/** Speaks the protocol by hand, so that no client's own time is counted. */
async function measure({ folder }, env) {
  const { child, started, usage } = startNode([COMMAND, '--no-bundled', 'mcp'], { cwd: folder, env });
  const lines = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  async function request(method, params = {}) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
    const { result, error } = JSON.parse((await lines.next()).value);
    if (error || result.isError) throw new Error(`${method} failed: ${JSON.stringify(error ?? result)}`);
    return result;
  }
  const rows = [];
  async function time(call, method, params) {
    const times = [];
    let result;
    for (let count = 0; count < CALLS; count++) {
      const before = performance.now();
      result = await request(method, params);
      times.push(performance.now() - before);
    }
    rows.push({
      call,
      'first ms': times[0],
      'median ms': percentile(times, 50),
      'p95 ms': percentile(times, 95),
    });
    return result;
  }
  const timeTool = (name, input) => time(name, 'tools/call', { name, arguments: input });

  const clientInfo = { name: 'bench', version: '1' };
  await request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  rows.push({
    call: 'start to initialize',
    'first ms': performance.now() - started,
    'median ms': '',
    'p95 ms': '',
  });
  await time('tools/list', 'tools/list');
  const { prompts } = await time('prompts/list', 'prompts/list');
  await time('resources/list, a page', 'resources/list');
  const { skills } = await time('skills/list, a page', 'skills/list');
  // One with nothing but text, which every origin may invoke.
  const { uri, frontmatter } = skills.find((skill) => Object.keys(skill.frontmatter).length === 2);
  await time('skills/get', 'skills/get', { uri });
  await time('resources/read', 'resources/read', { uri });
  await time('prompts/get', 'prompts/get', { name: frontmatter.name });
  await timeTool('Skill', { name: frontmatter.name });
  await timeTool('ListSkills', { query: 'review' });
  await timeTool('Read', { path: uri });
  child.stdin.end();
  await usage;
  return rows.map((row) => ({ skills: prompts.length, ...row }));
}

export const scenarios = {
  mcp: {
    about: `Each call of the MCP server, ${CALLS} times, with every skill in the catalog.`,
    run: ({ workloads, env }) => measure(workloads.catalog(), env),
  },
};
