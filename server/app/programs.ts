import { isWithin } from '../catalog/paths.ts';
import { locateProgram } from '../prepare/find-program.ts';
import type { Workspace } from './workspace.ts';

/** Commands that are known to speak the Agent Client Protocol. */
export const KNOWN_AGENTS = [
  ['opencode', 'acp'],
  ['gemini', '--acp'],
  ['copilot', '--acp'],
  ['codex-acp'],
] as const;

/** Where the shell would find a program, by its name or path. */
export function findProgram({ ports: { disk }, project }: Workspace, program: string): string | undefined {
  return locateProgram(program, project, (file) => disk.realPath(file) !== undefined);
}

/** A program that came with the project is not the user's agent, whatever it is called. */
export function installedAgents(workspace: Workspace): (typeof KNOWN_AGENTS)[number][] {
  const { project, ports } = workspace;
  return KNOWN_AGENTS.filter(([program]) => {
    const found = findProgram(workspace, program);
    return found !== undefined && (isWithin(project, ports.environment.home) || !isWithin(project, found));
  });
}
