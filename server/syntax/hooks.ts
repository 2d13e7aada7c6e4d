import { isObject, miscasedKey, parseJson } from './json.ts';
import { memoize } from './memo.ts';
import { compilesQuickly, limited } from './patterns.ts';
import type { TextFile } from './text-file.ts';
import type { YamlNode } from './yaml.ts';

export const HOOK_EVENTS = [
  'SessionStart',
  'UserPromptExpansion',
  'UserPromptSubmit',
  'PreToolUse',
  'PermissionRequest',
  'PermissionDenied',
  'PostToolUse',
  'PostToolUseFailure',
  'PreCompact',
  'PostCompact',
  'SubagentStart',
  'SubagentStop',
  'Stop',
  'StopFailure',
  'SessionEnd',
] as const;

export type HookEventName = (typeof HOOK_EVENTS)[number];

export interface Hook {
  readonly event: HookEventName;
  /** As written. Empty where there is none. */
  readonly matcher: string;
  readonly type: 'command' | 'elisp';
  readonly command: string;
  /** In seconds. */
  readonly timeout: number;
  readonly failClosed: boolean;
}

type Keys = readonly (string | number)[];

export interface HookProblem {
  /** The path of keys to the value at fault. */
  readonly keys: Keys;
  readonly message: string;
  /** An event or a type that we do not run. Another agent may. */
  readonly unknown?: { readonly kind: 'event' | 'type'; readonly name: string };
}

/** The hooks that can run, in the order written, and why the others cannot. */
export interface HookSet {
  readonly hooks: Hook[];
  readonly problems: HookProblem[];
}

const NAMES = /^\s*\w+(?:\s*\|\s*\w+)*\s*$/;

/** Undefined where the matcher is past a limit. */
export function matchesHook(matcher: string, target: string): boolean | undefined {
  if (matcher === '' || matcher === '*') return true;
  if (NAMES.test(matcher)) return matcher.split('|').some((name) => name.trim() === target);
  if (!compilesQuickly(matcher)) return undefined;
  return limited((text) => new RegExp(matcher).test(text))(target);
}

/** A `hooks.json`. A problem with no keys is one of the whole file. */
export const hooksOfFile: (file: TextFile) => HookSet = memoize((file: TextFile) => {
  const json = parseJson(file);
  if (json.ok) return readHookFile(json.value);
  return { hooks: [], problems: [{ keys: [], message: `The file ${json.message}` }] };
});

/** The `hooks` field of a header. Keys start below that field. */
export const hooksOfHeader: (node: YamlNode) => HookSet = memoize((node: YamlNode) =>
  readEvents(plainValueOf(node), []),
);

/** The `hooks` object of a plugin's manifest, which holds the events either itself or as a file does. */
export function hooksOfManifest(value: object): HookSet {
  return 'hooks' in value ? readEvents(value.hooks, ['hooks', 'hooks']) : readEvents(value, ['hooks']);
}

function readHookFile(value: unknown): HookSet {
  const slip = caseSlipIn(value, ['hooks'], []);
  if (slip) return { hooks: [], problems: [slip] };
  if (isObject(value) && ('hooks' in value || !HOOK_EVENTS.some((event) => event in value)))
    return readEvents(value.hooks ?? {}, ['hooks']);
  return {
    hooks: [],
    problems: [{ keys: [], message: 'The file must have the form {"hooks": {EVENT: [...]}}' }],
  };
}

function readEvents(events: unknown, keys: Keys): HookSet {
  const set: HookSet = { hooks: [], problems: [] };
  if (!isObject(events)) set.problems.push({ keys, message: '`hooks` must map each event to a list' });
  for (const [name, groups] of Object.entries(isObject(events) ? events : {})) {
    const event = HOOK_EVENTS.find((each) => each === name);
    const at = [...keys, name];
    if (!event) {
      const unknown = { kind: 'event', name } as const;
      set.problems.push({ keys: at, message: `\`${name}\` is not an event that skillwright fires`, unknown });
    } else if (Array.isArray(groups))
      groups.forEach((group, index) => readGroup(group, event, [...at, index], set));
    else set.problems.push({ keys: at, message: `\`${name}\` must be a list` });
  }
  return set;
}

function readGroup(group: unknown, event: HookEventName, keys: Keys, { hooks, problems }: HookSet): void {
  const slip = caseSlipIn(group, ['matcher', 'hooks'], keys);
  if (slip) return void problems.push(slip);
  if (!isObject(group) || !Array.isArray(group.hooks))
    return void problems.push({
      keys,
      message: `An entry of \`${event}\` needs a \`hooks\` list of handlers`,
    });
  const matcher = group.matcher ?? '';
  if (typeof matcher !== 'string' || !isMatcher(matcher)) {
    const message = '`matcher` must be names joined by `|`, or a regular expression';
    return void problems.push({ keys: [...keys, 'matcher'], message });
  }
  group.hooks.forEach((handler, index) => {
    const read = readHandler(handler, [...keys, 'hooks', index]);
    if ('message' in read) problems.push(read);
    else hooks.push({ event, matcher, ...read });
  });
}

function readHandler(handler: unknown, keys: Keys): Omit<Hook, 'event' | 'matcher'> | HookProblem {
  const fault = (key: string, message: string): HookProblem => ({ keys: [...keys, key], message });
  if (!isObject(handler)) return { keys, message: 'A handler must be an object with `type` and `command`' };
  const slip = caseSlipIn(handler, ['type', 'command', 'timeout', 'failClosed'], keys);
  if (slip) return slip;
  const { type, command } = handler;
  const timeout = handler.timeout ?? 30;
  const failClosed = handler.failClosed ?? handler.fail_closed ?? false;
  if (typeof type !== 'string') return fault('type', 'A handler needs a `type`, such as `command`');
  if (type !== 'command' && type !== 'elisp') {
    const message = `\`${type}\` is not a type of handler that skillwright runs`;
    return { ...fault('type', message), unknown: { kind: 'type', name: type } };
  }
  if (typeof command !== 'string' || command.trim() === '')
    return fault('command', 'A handler needs a `command`');
  if (typeof timeout !== 'number' || Number.isNaN(timeout))
    return fault('timeout', '`timeout` must be a number of seconds');
  if (typeof failClosed !== 'boolean') return fault('failClosed', '`failClosed` must be true or false');
  return { type, command, timeout: Math.min(Math.max(timeout, 1), 120), failClosed };
}

/** Passed over, `Matcher` would take every tool, and `FailClosed` would leave a guard open. */
function caseSlipIn(value: unknown, known: readonly string[], keys: Keys): HookProblem | undefined {
  const slip = isObject(value) ? miscasedKey(value, known) : undefined;
  return slip && { keys: [...keys, slip.key], message: `\`${slip.key}\` must be written \`${slip.meant}\`` };
}

function isMatcher(matcher: string): boolean {
  try {
    // Not tried on any text, as even the empty one can take for ever.
    return matcher === '*' || new RegExp(matcher) instanceof RegExp;
  } catch {
    return false;
  }
}

function plainValueOf(node: YamlNode): unknown {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node.items.map(plainValueOf);
  return Object.fromEntries(node.entries.map(({ key, value }) => [key, plainValueOf(value)]));
}
