import fs from 'node:fs';
import path from 'node:path';
import { startMockModel, type ChatRequest, type Step } from '../support/mock-model.ts';
import { createWorld, skill, type Tree, type World } from '../support/world.ts';

export const SETTINGS = '~/.config/skillwright/config.json';

/** A skill of the user's own, which needs no trust. */
export const own = (name: string, body?: string, ...fields: string[]): Tree => ({
  [`~/.agents/skills/${name}/SKILL.md`]: skill(name, body, ...fields),
});

export const inProject = (name: string, body?: string, ...fields: string[]): Tree => ({
  [`.agents/skills/${name}/SKILL.md`]: skill(name, body, ...fields),
});

/** The `hooks` map for commands by event, where `Event:matcher` gives a matcher. */
export function hooksOf(commands: Record<string, string>) {
  return Object.fromEntries(
    Object.entries(commands).map(([key, command]) => {
      const [event, matcher] = key.split(':');
      return [event, [{ matcher, hooks: [{ type: 'command', command }] }]];
    }),
  );
}

export const ownHooks = (commands: Record<string, string>): Tree => ({
  '~/.agents/hooks.json': JSON.stringify({ hooks: hooksOf(commands) }),
});

export const printing = (reply: object) => `echo '${JSON.stringify(reply)}'`;

/** A hook that adds its input to `~/events`. */
export const NOTE_EVENT = 'cat >> "$HOME/events"';

const linesOf = (text: string) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

export const systemOf = (request?: ChatRequest) => request!.messages[0]!.content;
export const lastOf = (request?: ChatRequest) => request!.messages.at(-1)!.content;
export const toolsOf = (request?: ChatRequest) => request!.tools?.map((tool) => tool.function.name);
export const contentsOf = (request?: ChatRequest) => request!.messages.slice(1).map(({ content }) => content);

/** The conversations that a world has stored. */
export function storedIn(world: Pick<World, 'pathOf'>) {
  const folder = world.pathOf('~/.local/state/skillwright/conversations');
  const ids = () => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);
  const fileOf = (name: string, id = ids()[0]!) => path.join(folder, id, name);
  return {
    ids,
    fileOf,
    records: (id?: string) => linesOf(fs.readFileSync(fileOf('log.jsonl', id), 'utf8')),
    transcript: (id?: string) => fs.readFileSync(fileOf('transcript.md', id), 'utf8'),
  };
}

/** A world whose engine is a mock model. */
export async function startTalk(
  tree: Tree = {},
  script: Step[] = [],
  settings: Record<string, unknown> = {},
) {
  const model = await startMockModel(script);
  const world = createWorld(tree);
  const configure = ({ engine, ...rest }: Record<string, unknown>) =>
    world.write({
      [SETTINGS]: JSON.stringify({ engine: { ...model.engine, ...(engine as object) }, ...rest }),
    });
  configure(settings);
  return {
    ...storedIn(world),
    world,
    model,
    requests: model.requests,
    configure,
    run: (...args: string[]) => world.run(['run', ...args]),
    /** Goes on in the last conversation. */
    resume: (text: string) => world.run(['run', '--resume', '--', text]),
    events: () => (world.exists('~/events') ? linesOf(world.read('~/events')) : []),
  };
}
