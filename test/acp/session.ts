import { onTestFinished } from 'vitest';
import type { SessionOptions, Turn } from '../../server/conversation/engine.ts';
import { SKILL_TOOLS } from '../../server/conversation/tools/index.ts';
import { createAcpEngine } from '../../server/engines/acp/engine.ts';
import type { AcpSettings } from '../../shared/engine-settings.ts';
import type { World } from '../support/world.ts';

export function tryOpen(world: World, settings: AcpSettings, options: Partial<SessionOptions> = {}) {
  const { signal } = new AbortController();
  const usual = { folder: world.project, instructions: 'INSTRUCTIONS', tools: SKILL_TOOLS, signal };
  return createAcpEngine(settings).open({ ...usual, ...options });
}

/** A session of the engine alone. `events` is all that its turns were told, in order. */
export async function openSession(...given: Parameters<typeof tryOpen>) {
  const opened = await tryOpen(...given);
  if (!opened.ok) throw new Error(opened.error.message);
  const { session } = opened;
  onTestFinished(() => session.close());
  const events: unknown[][] = [];
  const send = (prompt: string, own: Partial<Turn> = {}) =>
    session.send({
      prompt,
      policy: {},
      tools: SKILL_TOOLS,
      signal: new AbortController().signal,
      messages: () => [],
      sent: () => {},
      respond: async () => {},
      compact: async () => false,
      text: (chunk) => void events.push(['text', chunk]),
      usage: (usage) => void events.push(['usage', usage]),
      toolStarted: async (call) => void events.push(['started', call]),
      toolEnded: async (id, result) => void events.push(['ended', id, result]),
      permit: async (request) => !events.push(['permit', request]),
      callTool: async ({ name, input }) => ({ text: `${name} got ${JSON.stringify(input)}` }),
      ...own,
    });
  return { session, send, events };
}
