import { prepareCall, prepareSubmission } from '../../server/app/commands/prepare.ts';
import type { Prepared } from '../../server/prepare/prepare.ts';
import { NOBODY, type UserInterface } from '../../server/prepare/user-interface.ts';
import type { Failure } from '../../shared/failure.ts';
import { openWorkspace } from '../support/workspace.ts';
import { createWorld, skill, type Tree } from '../support/world.ts';

export const HOME_SKILL = '~/.agents/skills/a/SKILL.md';
export const PROJECT_SKILL = '.agents/skills/a/SKILL.md';

export const settings = (value: object) => ({ '~/.config/skillwright/config.json': JSON.stringify(value) });
export const fenced = (code: string, info = '!') => `\`\`\`${info}\n${code}\n\`\`\``;
export const allowing = (...rules: string[]) => `allowed-tools: ${JSON.stringify(rules)}`;

/** A home skill `a` that runs this under a bare `Bash` rule. */
export const running = (command: string, ...fields: string[]): Tree => ({
  [HOME_SKILL]: skill('a', fenced(command), allowing('Bash'), ...fields),
});

/** The events of a hook file or header: one entry each, whose handlers are commands or whole objects. */
export function hooks(events: Record<string, (string | object)[]>, matcher?: string) {
  const handler = (each: string | object) => ({
    type: 'command',
    ...(typeof each === 'string' ? { command: each } : each),
  });
  return Object.fromEntries(
    Object.entries(events).map(([event, handlers]) => [event, [{ matcher, hooks: handlers.map(handler) }]]),
  );
}

export const hookFile = (...given: Parameters<typeof hooks>) => JSON.stringify({ hooks: hooks(...given) });
export const hookField = (...given: Parameters<typeof hooks>) => `hooks: ${JSON.stringify(hooks(...given))}`;

/** A command that prints this reply. */
export const replying = (reply: object) => `echo '${JSON.stringify(reply)}'`;

/** The last body, or `code: message`. */
const outcomeOf = (result: Prepared | Failure) =>
  result.ok ? result.contributions.at(-1)?.body : `${result.error.code}: ${result.error.message}`;

export async function open(tree: Tree, ui: Partial<UserInterface> = {}) {
  const world = createWorld(tree);
  const context = {
    workspace: await openWorkspace(world),
    currentFolder: world.project,
    ui: { ...NOBODY, ...ui },
  };
  const prepare = (text: string, signal?: AbortSignal) => prepareSubmission({ ...context, signal }, { text });
  return {
    world,
    context,
    prepare,
    /** Throws where it is refused. */
    async prepared(text: string) {
      const result = await prepare(text);
      if (!result.ok) throw new Error(result.error.message);
      return result;
    },
    outcome: async (text: string) => outcomeOf(await prepare(text)),
    call: async (given = '', name = 'a') =>
      outcomeOf(await prepareCall(context, { name, arguments: given, origin: 'model' })),
  };
}
