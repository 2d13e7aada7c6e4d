import { SKILL_TOOLS } from '../../server/conversation/tools/index.ts';
import type { SkillState, ToolHost } from '../../server/conversation/tools/tool.ts';
import { openWorkspace } from '../support/workspace.ts';
import type { World } from '../support/world.ts';

/** Calls the model-side tools in this process. `prepared` lists the calls that got as far as preparation. */
export async function openTools(world: World, state: Partial<SkillState> = {}) {
  const workspace = await openWorkspace(world);
  const prepared: string[][] = [];
  const host: ToolHost = {
    snapshot: () => workspace.savedSnapshot(),
    disk: workspace.ports.disk,
    state: { isAttached: () => false, userPrepared: () => undefined, isAwake: () => false, ...state },
    async prepare(name, given) {
      prepared.push([name, given]);
      return { ok: true, prompt: `prompt of ${name}` };
    },
    fork: async ({ prompt }) => ({ text: `result of ${prompt}` }),
  };
  const call = (name: string, input: unknown) =>
    SKILL_TOOLS.find((tool) => tool.name === name)!.call(host, input);
  return { call, prepared };
}
