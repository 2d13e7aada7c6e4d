import type { EngineSettings } from '../../shared/engine-settings.ts';
import type { Engine } from '../conversation/engine.ts';

/** Each engine is a chunk of its own, which only Send loads. */
export async function createEngine(settings: EngineSettings): Promise<Engine> {
  if (settings.type === 'openai') return (await import('./direct/engine.ts')).createDirectEngine(settings);
  return (await import('./acp/engine.ts')).createAcpEngine(settings);
}
