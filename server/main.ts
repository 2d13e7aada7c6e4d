import path from 'node:path';
import { runCli } from './cli/program.ts';
import { createEngine } from './engines/index.ts';
import { readEnvironment } from './system/environment.ts';
import { createPorts } from './system/ports.ts';

void runCli(
  { ...createPorts(readEnvironment(path.dirname(__dirname))), createEngine },
  {
    lsp: async (ports) => (await import('./lsp/server.ts')).serve(ports),
    mcp: async (...given) => (await import('./mcp/server.ts')).serve(...given),
  },
);
