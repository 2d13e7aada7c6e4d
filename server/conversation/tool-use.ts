// What calls act on, for permission rules and path notices.
import { resolveAddress } from '../catalog/address.ts';
import type { ToolUse } from '../permissions/decide.ts';
import { surveyScript } from '../permissions/shell-survey.ts';
import { isObject } from '../syntax/json.ts';
import type { PermissionRequest } from './engine.ts';
import type { Host } from './host.ts';

const MOST_WORDS = 200;

/** A call of one of our tools. */
export function ownUse(host: Host, tool: string, input: unknown): ToolUse {
  if (tool === 'Bash') return { tool, command: textIn(input, 'command') ?? '' };
  if (tool === 'Skill') return { tool, name: textIn(input, 'name')?.trim().replace(/^\$/, '') ?? '' };
  if (tool !== 'Read') return { tool };
  const address = textIn(input, 'path') ?? '';
  const found = resolveAddress({ catalog: host.modelSnapshot().catalog, files: host.disk }, address);
  return { tool, path: found.ok ? found.path : address };
}

export function agentUses({ name: tool, command, paths = [], input }: PermissionRequest): ToolUse[] {
  // An agent may give only a title. No pattern then covers its command, and every deny rule for Bash touches it.
  if (tool === 'Bash') return [{ tool, command }];
  return paths.length > 0 ? paths.map((path) => ({ tool, path })) : [{ tool, url: textIn(input, 'url') }];
}

/** The files that a use may touch. Of a command, any operand may be one. */
export function pathsOf({ path, command }: ToolUse): string[] {
  if (command === undefined) return path === undefined || path.includes('://') ? [] : [path];
  const operands = surveyScript(command).commands.flatMap((words) => words.slice(1));
  return operands.filter((word) => /^[^-].*[./]|^\.\w/.test(word)).slice(0, MOST_WORDS);
}

function textIn(input: unknown, key: string): string | undefined {
  const value = isObject(input) ? input[key] : undefined;
  return typeof value === 'string' ? value : undefined;
}
