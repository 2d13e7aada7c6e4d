import { failure, type Failure } from '../../../shared/failure.ts';
import { PLUGIN_VERBS, type PluginVerb } from '../../../shared/plugin-verbs.ts';

export interface PluginRequest {
  readonly ok: true;
  readonly verb: PluginVerb;
  /** A plugin's name or folder, or what to install. */
  readonly subject: string;
  /** `--yes`: nothing is asked. */
  readonly isConfirmed: boolean;
  /** False for `hooks NAME off` and `enable --no-hooks`. */
  readonly withHooks: boolean;
}

export interface Done {
  readonly ok: true;
  readonly message: string;
}

export type Outcome = Promise<Done | Failure>;

/** The name of the report that `list` shows. */
export const COCKPIT = 'plugins';

const YES = ['--yes', '-y'];
const NO_HOOKS = '--no-hooks';
const SWITCHES = new Map([
  ['on', true],
  ['enable', true],
  ['off', false],
  ['disable', false],
]);

/** The subject is all the words that are left, as a folder's name may hold blanks. */
export function parseRequest(given: readonly string[]): PluginRequest | Failure {
  const [typed = 'list', ...words] = given.filter((word) => !YES.includes(word) && word !== NO_HOOKS);
  const name = typed === 'uninstall' ? 'remove' : typed;
  if (!Object.hasOwn(PLUGIN_VERBS, name)) {
    const verbs = Object.keys(PLUGIN_VERBS).join(', ');
    return failure('invalid-input', `\`plugin\` has no \`${typed}\`. Use one of: ${verbs}.`);
  }
  const verb = name as PluginVerb;
  const { usage } = PLUGIN_VERBS[verb];
  const isSwitchLast = SWITCHES.has(words.at(-1) ?? '');
  const withHooks =
    verb === 'hooks'
      ? SWITCHES.get((isSwitchLast ? words.pop() : words.shift()) ?? '')
      : !given.includes(NO_HOOKS);
  const subject = words.join(' ');
  const hasStrayOption =
    words.some((word) => word.startsWith('--')) || (given.includes(NO_HOOKS) && verb !== 'enable');
  if (withHooks === undefined || hasStrayOption || (subject === '') !== (usage === ''))
    return failure('invalid-input', `Write \`${`plugin ${verb} ${usage}`.trim()}\`.`);
  return { ok: true, verb, subject, withHooks, isConfirmed: given.some((word) => YES.includes(word)) };
}

/** A folder as one word, so that no part of its name is taken for an option. */
export function asWord(subject: string): string {
  return /[\s"]/.test(subject) ? `"${subject.replaceAll(/["\\]/g, '\\$&')}"` : subject;
}

export function done(message: string): Done {
  return { ok: true, message };
}
