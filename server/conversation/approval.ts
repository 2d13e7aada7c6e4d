import type { Mode } from '../../shared/engine-settings.ts';
import { decide, formatRule, type Permissions, type ToolUse } from '../permissions/decide.ts';
import type { HookContext } from '../prepare/hooks/events.ts';
import type { Runtime } from '../prepare/runtime.ts';
import { codeBlock, visible } from '../syntax/markup.ts';
import type { ToolCall } from './engine.ts';
import type { Role } from './roles.ts';
import { fireHooks, type Scope } from './scope.ts';

/** Who decides on a call. */
export interface Authority {
  readonly runtime: Runtime;
  readonly scope: Scope;
  readonly role?: Role;
  readonly mode: Mode;
  /** For the question. */
  readonly asker: string;
}

export interface Attempt extends ToolCall {
  /** What a call with this input acts on. */
  usesOf(input: unknown): readonly ToolUse[];
  readonly title?: string;
  /** It needs no approval, unless a hook asks for one. */
  readonly isConfined?: boolean;
  /** An agent makes its call as it asked for it, whatever a hook would rather have. */
  readonly isFixed?: boolean;
}

export interface Verdict {
  /** Why the call may not be made, if it may not. */
  readonly denial?: string;
  /** After the hooks' rewrites. */
  readonly input: unknown;
  readonly context: readonly HookContext[];
}

/** The one denial that the user need not be told of. */
export const USER_DENIAL = 'the user denied it';

const DENY = 'Deny';
const ALLOW = 'Allow';
const ONE_LINE = 160;
const EDITING_TOOLS = ['Edit', 'Write'];

export function isOffered(
  { scope: { primitives }, role }: Pick<Authority, 'scope' | 'role'>,
  name: string,
): boolean {
  const isInRole = role?.tools?.some(({ tool }) => tool === name) ?? true;
  return isInRole && (primitives === 'unrestricted' || primitives.includes(name));
}

/** Hooks, then deny rules and the role, then grants and the mode, and last the user. Silence denies. */
export async function authorise(authority: Authority, attempt: Attempt): Promise<Verdict> {
  const { runtime, scope } = authority;
  const { name, id } = attempt;
  const event = (input: unknown, more?: object): { target: string; fields: Record<string, unknown> } => ({
    target: name,
    fields: { tool_name: name, tool_use_id: id, tool_input: input, ...more },
  });
  const before = await fireHooks(runtime, scope.hooks, { name: 'PreToolUse', ...event(attempt.input) });
  const input = before.fields.tool_input;
  const uses = attempt.usesOf(input);

  const findDenial = async (): Promise<string | undefined> => {
    if (before.decision === 'block') return `a hook denied it: ${before.reason}`;
    if (attempt.isFixed && JSON.stringify(input) !== JSON.stringify(attempt.input)) {
      return "a hook rewrote it, which an agent's own call cannot follow";
    }
    const forbidden = uses.map((use) => forbiddance(authority, use)).find(Boolean);
    if (forbidden) return forbidden;
    const isAllowed = attempt.isConfined || uses.every((use) => isAllowedUnasked(authority, use));
    if (isAllowed && before.decision !== 'ask') return undefined;
    const request = await fireHooks(runtime, scope.hooks, { name: 'PermissionRequest', ...event(input) });
    if (request.decision === 'block') return `a hook denied it: ${request.reason}`;
    if (request.decision === 'allow' && before.decision !== 'ask') return undefined;
    return ask(authority, attempt, uses, input);
  };

  const denial = await findDenial();
  if (runtime.signal?.aborted) return { denial: 'the turn was stopped', input, context: [] };
  if (denial === undefined) return { input, context: before.context };
  const after = await fireHooks(runtime, scope.hooks, {
    name: 'PermissionDenied',
    ...event(input, { reason: denial }),
  });
  return { denial, input, context: [...before.context, ...after.context] };
}

function forbiddance({ runtime: { permissions }, role }: Authority, use: ToolUse): string | undefined {
  const decision = decide(use, permissions);
  if (decision.verdict === 'deny') return decision.reason;
  if (!role?.tools) return undefined;
  const inRole = decide(use, { ...permissions, grants: role.tools, deny: role.deny ?? [] });
  if (inRole.verdict === 'deny') return inRole.reason.replace('your deny', `the ${role.name} role's deny`);
  return inRole.verdict === 'allow'
    ? undefined
    : `the ${role.name} role is limited to ${role.tools.map(formatRule).join(', ') || 'no tools'}`;
}

function isAllowedUnasked({ runtime: { permissions }, scope, mode }: Authority, use: ToolUse): boolean {
  if (mode === 'full-auto' || decide(use, { ...permissions, grants: scope.grants }).verdict === 'allow')
    return true;
  return mode === 'edits' && decide(use, editsInProject(permissions)).verdict === 'allow';
}

/** Git runs what its own folder names, so an edit there is as good as a command. */
function editsInProject(permissions: Permissions): Permissions {
  const rules = (specifier: string): Permissions['deny'] =>
    EDITING_TOOLS.map((tool) => ({ tool, specifier }));
  return { ...permissions, grants: rules('**'), deny: [...rules('**/.git'), ...rules('**/.git/**')] };
}

async function ask(
  { runtime: { ui, signal }, asker }: Authority,
  { name, title }: Attempt,
  uses: readonly ToolUse[],
  input: unknown,
): Promise<string | undefined> {
  const targets = uses.flatMap((use) => use.command ?? use.path ?? use.url ?? use.name ?? []);
  const whole = visible(
    targets.join(', ') || [title, JSON.stringify(input)].filter(Boolean).join(' '),
    '\n\t',
  );
  // The user approves what they can see, and a dialog shows one line.
  const isLong = whole.length > ONE_LINE || whole.includes('\n');
  const line = isLong
    ? `${whole.split('\n', 1)[0]?.slice(0, ONE_LINE)} … (the rest is in the report)`
    : whole;
  const sections = [{ markup: [codeBlock(whole)] }];
  const details = isLong ? { name: 'approval', title: `${asker} asks to use ${name}`, sections } : undefined;
  const choice = await ui.ask({
    message: `${asker} asks to use ${name}: ${line}`,
    choices: [DENY, ALLOW],
    details,
    signal,
  });
  if (choice === ALLOW) return undefined;
  return choice === DENY ? USER_DENIAL : 'it needs approval, and none was given';
}
