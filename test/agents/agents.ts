import path from 'node:path';
import type { MockModel } from '../support/mock-model.ts';
import { REPOSITORY, type World } from '../support/world.ts';
import { startGeminiApi } from './gemini-api.ts';

const INSTALLED = path.join(
  process.env.SKILLWRIGHT_TEST_AGENTS ?? path.join(REPOSITORY, '.tools/agents'),
  'node_modules',
);

export interface RealAgent {
  name: string;
  command: string[];
  /** What the agent calls our Skill tool and its own shell, in its requests to the model. */
  skillTool: string;
  shellTool: string;
  /** Points the agent at the mock model, and switches off whatever would use the network. It may get an MCP server. */
  setUp(world: World, model: MockModel, mcpCommand?: string[]): Promise<void>;
  /** The arguments that have it answer one prompt by itself. */
  oneShot: string[];
}

const limit = { context: 2_000_000, output: 4096 };

export const opencode: RealAgent = {
  name: 'opencode',
  command: [path.join(INSTALLED, `opencode-${process.platform}-${process.arch}/bin/opencode`), 'acp'],
  skillTool: 'skillwright_Skill',
  shellTool: 'bash',
  oneShot: ['run'],
  async setUp(world, model, mcpCommand) {
    for (const feature of ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS'])
      world.env[`OPENCODE_DISABLE_${feature}`] = '1';
    world.env.OPENCODE_PURE = '1';
    const variants = { low: { reasoningEffort: 'low' }, high: { reasoningEffort: 'high' } };
    const mock = {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: model.baseUrl, apiKey: 'dummy' },
      models: {
        plain: { tool_call: true, limit },
        thinker: { tool_call: true, limit, reasoning: true, variants },
      },
    };
    const settings = {
      autoupdate: false,
      share: 'disabled',
      enabled_providers: ['mock'],
      provider: { mock },
      model: 'mock/plain',
      permission: { bash: 'ask', edit: 'ask' },
      agent: { title: { disable: true } },
      mcp: mcpCommand && { skillwright: { type: 'local', command: mcpCommand } },
    };
    world.write({ '~/.config/opencode/opencode.json': JSON.stringify(settings) });
  },
};

export const gemini: RealAgent = {
  name: 'Gemini CLI',
  command: [path.join(INSTALLED, '.bin/gemini'), '--acp'],
  skillTool: 'mcp_skillwright_Skill',
  shellTool: 'run_shell_command',
  oneShot: ['--prompt'],
  async setUp(world, model, mcpCommand) {
    Object.assign(world.env, {
      GEMINI_API_KEY: 'dummy',
      GOOGLE_GEMINI_BASE_URL: await startGeminiApi(model.baseUrl),
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    });
    const settings = {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
      model: { name: 'gemini-2.5-flash' },
      mcpServers: mcpCommand && {
        skillwright: { command: mcpCommand[0], args: mcpCommand.slice(1), trust: true },
      },
    };
    world.write({ '~/.gemini/settings.json': JSON.stringify(settings) });
  },
};
