/** The agents whose handling of skills is modelled. */
export const HOST_IDS = ['codex', 'gemini', 'opencode', 'copilot', 'pi', 'claude'] as const;

export type HostId = (typeof HOST_IDS)[number];

export const HOST_NAMES: Readonly<Record<HostId, string>> = {
  codex: 'Codex',
  gemini: 'Gemini CLI',
  opencode: 'opencode',
  copilot: 'Copilot CLI',
  pi: 'pi',
  claude: 'Claude Code',
};

/** `Codex, pi and Claude Code`. */
export function listHosts(hosts: readonly HostId[]): string {
  const names = hosts.map((host) => HOST_NAMES[host]);
  return names.length < 2 ? names.join('') : `${names.slice(0, -1).join(', ')} and ${names.at(-1)}`;
}
