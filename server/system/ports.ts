import type { Ports } from '../app/ports.ts';
import type { Environment } from '../catalog/environment.ts';
import { disk } from './disk.ts';
import { createWatcher } from './watcher.ts';

/** The real ports. What most runs do not need is imported on first use. */
export function createPorts(environment: Environment): Omit<Ports, 'createEngine'> {
  return {
    environment,
    disk,
    createWatcher,
    conversationStorage: async () => (await import('./conversation-storage.ts')).conversationStorage,
    processes: {
      run: async (request) => (await import('./processes.ts')).processes.run(request),
    },
    writer: {
      replace: async (...given) => (await import('./writer.ts')).writer.replace(...given),
      update: async (...given) => (await import('./writer.ts')).writer.update(...given),
      move: async (...given) => (await import('./writer.ts')).writer.move(...given),
      link: async (...given) => (await import('./writer.ts')).writer.link(...given),
      makeFolder: async (...given) => (await import('./writer.ts')).writer.makeFolder(...given),
      removeEmptyFolder: async (...given) => (await import('./writer.ts')).writer.removeEmptyFolder(...given),
      withScratchFolder: async (...given) => (await import('./writer.ts')).writer.withScratchFolder(...given),
    },
  };
}
