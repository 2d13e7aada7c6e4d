import type { HostId } from '../../../shared/hosts.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { gemini } from './gemini.ts';
import type { Host } from './host.ts';
import { opencode } from './opencode.ts';
import { pi } from './pi.ts';

export const HOSTS: Readonly<Record<HostId, Host>> = { codex, gemini, opencode, copilot, pi, claude };

/** The commands that any agent ships. */
export const BUILTINS: ReadonlySet<string> = new Set(
  Object.values(HOSTS).flatMap(({ builtins }) => builtins ?? []),
);
