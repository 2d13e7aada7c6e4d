// How to install each real agent and ask it which skills it has loaded.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** `list` gives `{ path, name, description }` for each skill. */
export const AGENTS = {
  codex: {
    package: '@openai/codex',
    async list(sandbox) {
      const reply = await ask(sandbox, ['codex', 'app-server'], (message) => message.id === 2, [
        { id: 1, method: 'initialize', params: { clientInfo: { name: 'skillwright', version: '0' } } },
        { method: 'initialized' },
        { id: 2, method: 'skills/list', params: { cwds: [sandbox.project], forceReload: true } },
      ]);
      return reply.result.data[0].skills;
    },
  },
  gemini: {
    package: '@google/gemini-cli',
    async list(sandbox) {
      const variables = { GEMINI_CLI_TRUST_WORKSPACE: 'true', GEMINI_API_KEY: 'unused' };
      const text = await output(sandbox, ['gemini', 'skills', 'list'], variables);
      const entry = /^(.*) \[Enabled\].*\n {2}Description: ([^]*?)\n {2}Location: +(.*)/gm;
      return Array.from(text.matchAll(entry), ([, name, description, file]) => ({
        name,
        description,
        path: file,
      }));
    },
  },
  opencode: {
    package: 'opencode-ai',
    async list(sandbox) {
      const variables = { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1' };
      const skills = JSON.parse(await output(sandbox, ['opencode', 'debug', 'skill'], variables));
      return skills.map((skill) => ({ ...skill, path: skill.location }));
    },
  },
  copilot: {
    package: '@github/copilot',
    async list(sandbox) {
      const variables = { COPILOT_OFFLINE: 'true', COPILOT_AUTO_UPDATE: 'false' };
      const skills = JSON.parse(await output(sandbox, ['copilot', 'skill', 'list', '--json'], variables));
      return skills.map((skill) => ({ ...skill, path: path.join(skill.path, 'SKILL.md') }));
    },
  },
  pi: {
    package: '@earendil-works/pi-coding-agent',
    async list(sandbox) {
      const command = ['pi', '--mode', 'rpc', '--no-session', '--offline', '--approve'];
      const reply = await ask(sandbox, command, (message) => message.command === 'get_commands', [
        { type: 'get_commands' },
      ]);
      return reply.data.commands
        .filter(({ source }) => source === 'skill')
        .map(({ name, description, sourceInfo }) => ({
          name: name.replace('skill:', ''),
          description,
          path: sourceInfo.path,
        }));
    },
  },
};

/** Starts an agent with a scratch home, none of our variables, and a network of nothing but loopback. */
function start({ agents, project, home }, command, variables, stdio) {
  const env = {
    PATH: `${path.join(agents, 'node_modules/.bin')}:${process.env.PATH}`,
    HOME: home,
    ...variables,
  };
  const isolated = [
    '--map-root-user',
    '--net',
    '--pid',
    '--kill-child',
    'sh',
    '-c',
    'ip link set lo up; exec "$@"',
    'sh',
  ];
  return spawn('unshare', [...isolated, ...command], {
    cwd: project,
    env,
    stdio,
    timeout: 180_000,
    killSignal: 'SIGKILL',
  });
}

/** Through a file, as some agents exit before a pipe has drained. */
async function output(sandbox, command, variables) {
  const [out, log] = ['out', 'log'].map((kind) => path.join(sandbox.home, `${command[0]}.${kind}`));
  const descriptors = [out, log].map((file) => fs.openSync(file, 'w'));
  const child = start(sandbox, command, variables, ['ignore', ...descriptors]);
  const status = await new Promise((resolve, reject) => child.on('close', resolve).on('error', reject));
  descriptors.forEach((descriptor) => fs.closeSync(descriptor));
  if (status !== 0)
    throw new Error(`${command.join(' ')} failed: ${fs.readFileSync(log, 'utf8').slice(-500)}`);
  return fs.readFileSync(out, 'utf8');
}

/** Sends lines of JSON, and ends the agent once it has replied. */
async function ask(sandbox, command, isReply, messages) {
  const child = start(sandbox, command, {}, ['pipe', 'pipe', 'ignore']);
  child.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  let pending = '';
  try {
    // Not `readline`, which also breaks lines at U+2028.
    for await (const chunk of child.stdout.setEncoding('utf8')) {
      const lines = (pending + chunk).split('\n');
      pending = lines.pop();
      const reply = lines.map((line) => JSON.parse(line)).find(isReply);
      if (reply) return reply;
    }
    throw new Error(`${command.join(' ')} ended without a reply`);
  } finally {
    child.kill('SIGKILL');
  }
}
