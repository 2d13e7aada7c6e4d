import { McpServer, type Server } from '@modelcontextprotocol/server';
import { SkillsExtension } from '@modelcontextprotocol/server/ext/skills';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { version } from '../../package.json';
import { messageOf, type Failure } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import { FileStore } from '../app/file-store.ts';
import type { Ports } from '../app/ports.ts';
import { Workspace } from '../app/workspace.ts';
import { SKILL_USAGE } from '../catalog/roster-text.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { MCP_SERVER_NAME } from '../conversation/tools/over-mcp.ts';
import { promptsOf, readableDisk, serveInvocation, toolsOf, type Log } from './invocation.ts';
import { cutLongLines } from './lines.ts';
import { pageOf } from './paging.ts';
import { publishedSkills } from './published-skills.ts';
import { enabledSkills, resourcesOf } from './resources.ts';

/** Room for arguments past the limit of a prompt, so that those get an error which names it. */
const MESSAGE_BYTES = 4 * LIMITS.promptBytes;

/** Each list that a client can be told of: what it holds, and how it is told. */
const LISTS: readonly { of(snapshot: Snapshot): unknown; announce(server: Server): Promise<void> }[] = [
  { of: toolsOf, announce: (server) => server.sendToolListChanged() },
  { of: promptsOf, announce: (server) => server.sendPromptListChanged() },
  {
    of: (snapshot) => enabledSkills(snapshot).map((entry) => resourcesOf(snapshot, entry)),
    announce: (server) => server.sendResourceListChanged(),
  },
];

/** Serves one client on standard input and output, until it leaves. */
export async function serve(ports: Ports, project: string, log: Log): Promise<Failure | undefined> {
  const watcher = ports.createWatcher((paths) => store.refresh(paths), log);
  const store: FileStore = new FileStore(ports.disk, watcher);
  const workspace = await Workspace.open(ports, store, project, false);
  const stopWatching = (): void => watcher.removeWhere(() => true);
  const [problem] = workspace.configuration.problems;
  if (problem) {
    stopWatching();
    return problem;
  }

  const report = (error: unknown): void => log(messageOf(error));
  let server: Server | undefined;
  const known = LISTS.map((list) => JSON.stringify(list.of(workspace.savedSnapshot())));
  const announceChanges = async (): Promise<void> => {
    await workspace.reloadConfiguration();
    for (const [index, list] of LISTS.entries()) {
      const now = JSON.stringify(list.of(workspace.savedSnapshot()));
      if (now === known[index]) continue;
      known[index] = now;
      if (server) await list.announce(server);
    }
  };
  store.onDiskChange(() => void announceChanges().catch(report));

  const input = process.stdin.pipe(cutLongLines(MESSAGE_BYTES));
  const transport = new StdioServerTransport(input, process.stdout, { maxBufferSize: 2 * MESSAGE_BYTES });
  serveStdio(
    () => {
      const mcp = createServer(workspace, log);
      server = mcp.server;
      return mcp;
    },
    { transport, onerror: report },
  );
  // What a skill is running ends with us.
  input.on('close', () => process.stdout.write('', () => process.exit()));
  process.stdout.on('error', () => process.exit());
  return undefined;
}

function createServer(workspace: Workspace, log: Log): McpServer {
  const current = (): Snapshot => workspace.savedSnapshot();
  const skills = new SkillsExtension({
    source: publishedSkills(current, readableDisk(workspace)),
    onWarning: ({ path, message }) => log(`${path}: ${message}`),
  });
  const mcp = new McpServer(
    { name: MCP_SERVER_NAME, version },
    { instructions: SKILL_USAGE, extensions: [skills] },
  );
  const { server } = mcp;
  server.registerCapabilities({ tools: { listChanged: true }, prompts: { listChanged: true } });
  serveInvocation(server, workspace, log);
  // The extension's own listing has no pages.
  server.setRequestHandler('resources/list', ({ params }) => {
    const { entries, nextCursor } = pageOf(enabledSkills(current()), params?.cursor);
    return { resources: entries.flatMap((entry) => resourcesOf(current(), entry)), nextCursor };
  });
  return mcp;
}
