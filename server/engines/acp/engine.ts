import { existsSync } from 'node:fs';
import path from 'node:path';
import type { AcpSettings } from '../../../shared/engine-settings.ts';
import { failure, messageOf } from '../../../shared/failure.ts';
import type { Engine } from '../../conversation/engine.ts';
import { AcpSession } from './session.ts';

/** The user's own agent, through the Agent Client Protocol. */
export function createAcpEngine(settings: AcpSettings): Engine {
  const [program = ''] = settings.command;
  const name = path.basename(program);
  return {
    id: JSON.stringify(['acp', ...settings.command]),
    name,
    isAgent: true,
    async open(options) {
      let session: AcpSession;
      try {
        session = await AcpSession.start(name, settings, options);
      } catch (error) {
        return failure(
          'engine-failed',
          `The agent \`${program}\` cannot be started: ${reasonOf(error, options.folder)}`,
        );
      }
      const opened = await session.open();
      if (!opened.ok) await session.close();
      return opened;
    },
  };
}

function reasonOf(error: unknown, folder: string): string {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!syscall?.startsWith('spawn')) return messageOf(error);
  if (!existsSync(folder)) return `the folder ${folder} is gone.`;
  if (code === 'ENOENT')
    return 'it was not found. Install it, or give its whole path in "engine" in your settings.';
  return code === 'EACCES' ? 'it is not an executable file.' : messageOf(error);
}
