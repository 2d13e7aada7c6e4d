import { ProtocolError, ProtocolErrorCode, type Prompt, type Server } from '@modelcontextprotocol/server';
import type { Failure } from '../../shared/failure.ts';
import { prepareCall, prepareSubmission } from '../app/commands/prepare.ts';
import { refreshSettings, userPermissions } from '../app/runtime.ts';
import type { Workspace } from '../app/workspace.ts';
import { purposeOf, renderRoster, rosterEntryOf } from '../catalog/roster-text.ts';
import { rosterMembers } from '../catalog/roster.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { refusalForAgent } from '../conversation/restrictions.ts';
import { SKILL_TOOLS } from '../conversation/tools/index.ts';
import { serveTools } from '../conversation/tools/over-mcp.ts';
import { toolError, type FreshFiles, type SkillState, type Tool } from '../conversation/tools/tool.ts';
import { decide } from '../permissions/decide.ts';
import type { Plan } from '../plan/plan.ts';
import type { Prepared } from '../prepare/prepare.ts';
import { joinBlocks } from '../prepare/prompt.ts';
import { NOBODY } from '../prepare/user-interface.ts';
import { memoize } from '../syntax/memo.ts';
import { faultyFile } from '../syntax/text-file.ts';
import { enabledSkills } from './resources.ts';

/** One connection may serve many conversations, and we see the turns of none. */
const NO_CONVERSATION: SkillState = {
  isAttached: () => false,
  userPrepared: () => undefined,
  isAwake: () => false,
};

const FORK_NOTE =
  'This skill is meant to run in a context of its own. If you can start a subagent, give it all of the following and report its result. Otherwise follow it yourself.';

export type Log = (message: string) => void;

/** The disk, less what the user's deny rules keep from a model. */
export function readableDisk(workspace: Workspace): FreshFiles {
  const { disk } = workspace.ports;
  return {
    ...disk,
    read(path, maxBytes) {
      const decision = decide({ tool: 'Read', path }, userPermissions(workspace));
      if (decision.verdict !== 'deny') return disk.read(path, maxBytes);
      return { file: faultyFile(path, { kind: 'unreadable', reason: decision.reason }) };
    },
  };
}

/** The roster rides on the Skill tool: every client shows that to its model, and can be told when it changes. */
export const toolsOf: (snapshot: Snapshot) => Tool[] = memoize((snapshot: Snapshot) => {
  const roster = renderRoster(rosterMembers(snapshot).map(rosterEntryOf));
  return SKILL_TOOLS.map((tool) =>
    tool.name === 'Skill' ? { ...tool, description: joinBlocks(tool.description, roster) } : tool,
  );
});

export const promptsOf: (snapshot: Snapshot) => Prompt[] = memoize((snapshot: Snapshot) =>
  enabledSkills(snapshot)
    .filter(({ skill }) => skill.metadata.userInvocable)
    .map(({ name, skill: { metadata } }) => {
      const hint = metadata.argumentHint ?? metadata.argumentNames.map((each) => `[${each}]`).join(' ');
      return {
        name,
        title: metadata.displayName,
        description: purposeOf(metadata.description),
        arguments: [
          { name: 'arguments', description: hint || 'Text for the skill to work on.', required: false },
        ],
      };
    }),
);

/** A tool call is the model's invocation, and a prompt is the user's. Nobody can be asked, so silence denies. */
export function serveInvocation(server: Server, workspace: Workspace, log: Log): void {
  const vet = (plan: Plan): Failure | undefined => refusalForAgent(plan, 'an MCP client');
  const logged = (prepared: Prepared | Failure): Prepared | Failure => {
    if (prepared.ok) for (const remark of [...prepared.messages, ...prepared.warnings]) log(remark);
    return prepared;
  };
  const promptOf = ({ plan, prompt }: Prepared): string => joinBlocks(plan.isFork ? FORK_NOTE : '', prompt);

  serveTools(
    server,
    () => toolsOf(workspace.savedSnapshot()),
    async (name, input, signal) => {
      const tool = SKILL_TOOLS.find((each) => each.name === name);
      if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `No tool is called ${name}.`);
      await refreshSettings(workspace);
      const [problem] = workspace.configuration.problems;
      if (problem) return toolError(problem.error.message);
      const outcome = await tool.call<Prepared>(
        {
          snapshot: () => workspace.savedSnapshot(),
          disk: readableDisk(workspace),
          state: NO_CONVERSATION,
          async prepare(skill, given) {
            const call = { name: skill, arguments: given, origin: 'model' } as const;
            return logged(await prepareCall({ workspace, ui: NOBODY, signal }, call, { vet }));
          },
          fork: async (prepared) => ({ text: promptOf(prepared) }),
        },
        input,
      );
      if (outcome.warning) log(outcome.warning);
      return outcome;
    },
  );

  server.setRequestHandler('prompts/list', () => ({ prompts: promptsOf(workspace.savedSnapshot()) }));
  server.setRequestHandler('prompts/get', async ({ params }, { mcpReq: { signal } }) => {
    const { arguments: text = '', ...others } = params.arguments ?? {};
    const [unknown] = Object.keys(others);
    if (unknown !== undefined) {
      const message = `A skill takes all of its text in \`arguments\`, and has no argument \`${unknown}\`.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    const submission = { selected: [params.name], text };
    const prepared = logged(await prepareSubmission({ workspace, ui: NOBODY, signal }, submission, { vet }));
    if (!prepared.ok) {
      const { code, message } = prepared.error;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `${code}: ${message}`, { code });
    }
    return { messages: [{ role: 'user', content: { type: 'text', text: promptOf(prepared) } }] };
  });
}
